// The options of `hook run`. They are parsed here, because the command's usual parser exits in ways that a host ignores.
import { parseArgs } from "node:util";
import type { TextCache } from "@checkrein/core/internal/engine";
import { parseDuration } from "@checkrein/core/internal/messages";
import { DEFAULT_POLICY } from "../runtime/command.ts";
import { HOST_NAMES, type HostName } from "./hosts/index.ts";

/** Shorter than any host's default timeout, and than the 30 seconds of their examples. */
export const DEFAULT_TIMEOUT = "25s";
const MAX_TIMEOUT_MS = 24 * 60 * 60_000;

export const OUTPUT_MODES = ["buffer", "stream"] as const;

const OPTION_NAMES = [
  "host",
  "policy",
  "store",
  "url",
  "key",
  "agent",
  "user",
  "tenant",
  "timeout",
  "output",
] as const;

type OptionValues = Partial<Record<(typeof OPTION_NAMES)[number], string>>;

export interface RunOptions extends OptionValues {
  host: HostName;
  policy: string;
  timeoutMs: number;
  /** A command prints its output only when it has ended. */
  buffersOutput?: boolean;
  policyCache?: TextCache;
}

function parseOptions(args: string[]): ReturnType<typeof parseArgs> {
  const options = Object.fromEntries(OPTION_NAMES.map((name) => [name, { type: "string" } as const]));
  return parseArgs({ args, options, strict: false, tokens: true });
}

/** Ignores the other options' errors, so that those can be reported in the host's format. */
export function findHostName(args: string[]): HostName | undefined {
  return HOST_NAMES.find(
    (name) =>
      args.includes(`--host=${name}`) ||
      args.some((arg, index) => arg === "--host" && args[index + 1] === name),
  );
}

/** No error quotes a value, which may be a URL with a password. */
export function readRunOptions(args: string[]): RunOptions {
  const values: OptionValues = {};
  for (const token of parseOptions(args).tokens ?? []) {
    if (token.kind !== "option") throw new TypeError("`checkrein hook run` accepts only options.");
    const name = OPTION_NAMES.find((each) => each === token.name);
    if (!name) throw new TypeError(`${token.rawName} is not an option of \`checkrein hook run\`.`);
    if (!token.value?.trim() || token.value.startsWith("--")) throw new TypeError(`--${name} needs a value.`);
    if (name in values) throw new TypeError(`--${name} can be given only once.`);
    values[name] = token.value;
  }
  const host = HOST_NAMES.find((name) => name === values.host);
  if (!host) throw new TypeError(`--host must be one of: ${HOST_NAMES.join(", ")}.`);
  if (
    values.output !== undefined &&
    (host !== "codex" || !OUTPUT_MODES.some((mode) => mode === values.output))
  )
    throw new TypeError(`--output needs --host codex, and must be one of: ${OUTPUT_MODES.join(", ")}.`);
  const { policy = DEFAULT_POLICY, timeout = DEFAULT_TIMEOUT, key = process.env.CHECKREIN_KEY } = values;
  return {
    ...values,
    host,
    policy,
    key,
    timeoutMs: parseTimeout(timeout),
    buffersOutput: values.output === "buffer",
  };
}

export function parseTimeout(text: string): number {
  const timeoutMs = parseDuration(text);
  if (timeoutMs > MAX_TIMEOUT_MS) throw new RangeError("--timeout must be at most 24h.");
  return Math.ceil(timeoutMs);
}
