import { parseInteger } from "./options.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Later signals are ignored: `npx` forwards Ctrl-C, so it arrives twice, and shutdown has its own timeout.
 */
export function waitForSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
  });
}

export function parsePort(text: string): number {
  const port = parseInteger(text);
  if (port > 65_535) throw new Error("a port is at most 65535.");
  return port;
}
