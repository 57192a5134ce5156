import { once } from "node:events";
import { userInfo } from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import { describeValueSource } from "../model/provenance.ts";
import { escapeUnprintable, formatValues } from "../util/printable.ts";
import type { Approver } from "./guard.ts";

export interface TerminalApproverOptions {
  /** Who is recorded as answering. By default, the operating system's user. */
  by?: string;
  roles?: string[];
  /** Standard input by default. It must be a terminal: piped input is not a person's approval. */
  input?: NodeJS.ReadableStream & { isTTY?: boolean };
  /** Standard error by default, so that the prompt is seen when the output is redirected. */
  output?: NodeJS.WritableStream;
}

/** Input that was typed before the prompt is read and discarded during this delay. */
const TYPE_AHEAD_MS = 50;

/** The last queued prompt of each terminal, across all approvers. */
const queues = new WeakMap<object, Promise<unknown>>();

/** Prompts at the terminal, one call at a time. Anything but "y" or "yes" rejects the call. */
export function terminalApprover(options: TerminalApproverOptions = {}): Approver {
  return async (request) => {
    const { input = process.stdin, output = process.stderr, roles } = options;
    if (!input.isTTY) return createRejection("There is no terminal to ask at.");
    const by = options.by ?? userInfo().username;
    if (request.answers.some((answer) => answer.by === by)) {
      // One terminal is one person. The others answer from the queue.
      if (!request.signal.aborted) await once(request.signal, "abort");
      return createRejection("Nobody else answered.");
    }

    const pendingPrompt = (queues.get(input) ?? Promise.resolve()).then(() =>
      readLine(input, output, formatPrompt(request), request.signal),
    );
    queues.set(input, Promise.allSettled([pendingPrompt]));
    const line = await pendingPrompt;
    if (line !== undefined) return { approved: /^y(?:es)?$/i.test(line.trim()), by, roles };
    return createRejection(
      `The ${request.signal.aborted ? "question was withdrawn" : "terminal closed"} before anyone answered.`,
    );
  };
}

function createRejection(note: string): ApprovalAnswer {
  return { approved: false, by: "terminal", note };
}

/** The arguments are printed in full and last, so that other text cannot scroll them out of view. */
function formatPrompt({
  agent,
  tool,
  tenant,
  user,
  input,
  reason,
  values,
  sources = [],
  args,
}: Approval): string {
  const lines = [
    `${agent} wants to call ${tool}${user ? ` for ${user}` : ""}${tenant ? ` in tenant ${tenant}` : ""}.`,
    ...(input ? [`Request: ${JSON.stringify(input)}`] : []),
    reason,
    ...(values ? [`Values: ${formatValues(values)}`] : []),
    ...sources.map((source) => `Source of ${describeValueSource(source)}`),
    ...JSON.stringify(args, null, 2).split("\n"),
  ];
  return `\n${lines.map(escapeUnprintable).join("\n")}\nApprove? [y/N] `;
}

/** The line that was typed, or `undefined` if the input closed or `signal` was aborted. */
async function readLine(
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
  promptText: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (signal.aborted || !input.readable) return undefined;
  const lines = createInterface({ input, terminal: false, signal });
  let onClose = (): void => {};
  const closed = new Promise<undefined>((resolve) => {
    onClose = () => resolve(undefined);
  });
  lines.on("close", onClose).on("error", onClose);
  input.on("close", onClose);
  try {
    if (!(await Promise.race([closed, sleep(TYPE_AHEAD_MS, true)]))) return undefined;
    const answered = new Promise<string>((resolve) => lines.once("line", resolve));
    output.write(promptText);
    const line = await Promise.race([closed, answered]);
    if (line === undefined) output.write("\nThis question is closed.\n");
    return line;
  } finally {
    input.off("close", onClose);
    lines.close();
  }
}
