// `checkrein hook run`. A host runs the tool when its hook crashes or times out, so every failure ends in a response.
import { setTimeout as sleep } from "node:timers/promises";
import type { TextCache } from "@checkrein/core/internal/engine";
import { formatResult, isRecord } from "@checkrein/core/internal/messages";
import { describeFailure, eraseUncheckedOutputs } from "./failure.ts";
import type { HookEvent, HookInput, Host } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import { findHostName, readRunOptions } from "./options.ts";

/** With a reason on standard error, this exit code blocks in every host. */
const EXIT_BLOCKED = 2;
/** A host writes its input at once. */
const INPUT_TIMEOUT_MS = 5000;

/** Handles the event on standard input, and exits. It does not wait for work that has timed out. */
export async function runHook(args: string[], policyCache?: TextCache): Promise<never> {
  const hostName = findHostName(args);
  const host = hostName && HOSTS[hostName];
  let input: HookInput = {};
  const failure = new Promise<never>((_, reject) => {
    process.on("uncaughtException", reject);
    process.on("SIGTERM", () => reject(new Error("The hook received SIGTERM.")));
  });

  async function respond(): Promise<object | undefined> {
    // The input comes first, since the response to any error depends on the event.
    const text = await raceTimeout(readStandardInput(), performance.now() + INPUT_TIMEOUT_MS);
    input = parseInput(text);
    // Exit code 2 has other meanings there: for `Stop`, it makes the model continue.
    if (isUnrelatedEvent(host, input)) return undefined;
    const options = { ...readRunOptions(args), policyCache };
    const kind = getEventKind(HOSTS[options.host], input);
    if (!kind)
      throw new TypeError(`\`hook_event_name\` is not an event that --host ${options.host} handles.`);
    const handling = import("./events.ts").then(({ handleEvent }) => handleEvent(kind, text, options));
    return HOSTS[options.host].formatResponse(await raceTimeout(handling, options.timeoutMs), input);
  }

  try {
    return exit(0, await Promise.race([respond(), failure]));
  } catch (error) {
    const kind = host && getEventKind(host, input);
    const hasRun = kind === "result" || kind === "batch";
    const reason = describeFailure(error, { hasRun });
    if (host && kind === "batch") await eraseUncheckedOutputs(host, input);
    // After a tool, Claude Code ignores the exit code and sends the result, unless it gets a replacement.
    if (hasRun) return exit(0, host?.formatResponse({ action: "withhold", reason }, input), reason);
    return exit(EXIT_BLOCKED, undefined, reason);
  }
}

/** Uses events, since `node:stream/consumers` and a stream's iterator take milliseconds to load. */
function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    process.stdin
      .on("data", (chunk: Buffer) => chunks.push(chunk))
      .on("end", () => resolve(new TextDecoder().decode(Buffer.concat(chunks))))
      .on("error", reject);
  });
}

/** `timeoutMs` counts from the start of the process, as the host's does. */
function raceTimeout<Value>(work: Promise<Value>, timeoutMs: number): Promise<Value> {
  const timeout = sleep(Math.max(0, timeoutMs - performance.now())).then(() => {
    throw new Error(`The hook did not finish within its timeout of ${Math.round(timeoutMs)} ms.`);
  });
  return Promise.race([work, timeout]);
}

/** The error of `JSON.parse` is not passed on, because it quotes the input. */
function parseInput(text: string): HookInput {
  try {
    const input: unknown = JSON.parse(text);
    if (isRecord(input)) return input;
  } catch {}
  throw new TypeError("The hook's standard input must be a JSON object.");
}

function getEventKind({ events }: Host, input: HookInput): HookEvent["kind"] | undefined {
  return Object.entries(events).find(([name]) => name === input.hook_event_name)?.[1];
}

/** Whether `input` is an event that is not about a tool, and that the hook does not handle. */
function isUnrelatedEvent(host: Host | undefined, input: HookInput): boolean {
  const { hook_event_name: name } = input;
  if (!host || typeof name !== "string" || name === "" || getEventKind(host, input)) return false;
  return (
    !/tool/i.test(name) &&
    !Object.keys(input).some((field) => /^tool_?(?:name|input|response|calls)$/i.test(field))
  );
}

async function exit(code: number, output: object | undefined, error?: string): Promise<never> {
  if (error) await new Promise((resolve) => process.stderr.write(`${error}\n`, resolve));
  if (output) await new Promise((resolve) => process.stdout.write(`${formatResult(output)}\n`, resolve));
  process.exit(code);
}
