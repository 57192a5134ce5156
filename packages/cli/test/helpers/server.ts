import { onTestFinished } from "vitest";
import { startCli } from "./cli.ts";

export const parseJsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Starts a long-running command, and kills it after the test. */
export function startInBackground(...args: Parameters<typeof startCli>) {
  const running = startCli(...args);
  onTestFinished(async () => {
    running.child.kill("SIGKILL");
    await running.ended;
  });
  return running;
}

/** A real `checkrein serve`, on a free port unless the environment names one. */
export async function startServer(args: string[], { cwd, env }: Parameters<typeof startCli>[1] = {}) {
  const running = startInBackground(["serve", "--json", ...args], {
    cwd,
    env: { CHECKREIN_PORT: "0", ...env },
  });
  const [line] = await running.printed(/^\{.*\}$/m);
  return { ...running, ...(JSON.parse(line) as { url: string; signInLink?: string }) };
}
