// A deferred call resumes before any hook receives the prompt, so a resumed query's process is observed directly.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { PassThrough, type Writable } from "node:stream";
import type { Options, SpawnedProcess, SpawnOptions } from "@anthropic-ai/claude-agent-sdk";
import { parseArguments } from "@checkrein/core/adapter";
import { readUserText } from "../history.ts";

interface ProcessListener {
  /** Receives the first prompt that the application sends. */
  onPrompt(prompt: string): void;
  /** Whether the SDK will run this tool's deferred call after it has reported the tool as unavailable. It needs a prompt. */
  willRunLate(name: string): boolean;
}

export function spawnObservedProcess(
  options: Options,
  spawnOptions: SpawnOptions,
  listener: ProcessListener,
): SpawnedProcess {
  const child = options.spawnClaudeCodeProcess?.(spawnOptions) ?? spawnLocalProcess(spawnOptions, options);
  observePrompt(child.stdin, listener);
  // The observer reads each line before the SDK does, and the SDK's copy is buffered until it starts reading.
  const lines = createInterface({ input: child.stdout });
  const stdout = child.stdout.pipe(new PassThrough());
  delayEndOfInput(child.stdin, lines, listener);
  return new Proxy(child, {
    get(target, key) {
      const member = key === "stdout" ? stdout : Reflect.get(target, key);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}

function spawnLocalProcess(
  { command, args, cwd, env, signal }: SpawnOptions,
  { stderr }: Options,
): SpawnedProcess {
  const child = spawn(command, args, { cwd, env, signal, windowsHide: true });
  child.stderr.setEncoding("utf8").on("data", (text) => stderr?.(text));
  return child;
}

/** The SDK writes one JSON message at a time. */
function observePrompt(stdin: Writable, { onPrompt }: ProcessListener): void {
  const { write } = stdin;
  stdin.write = (...args: unknown[]) => {
    const { type, message } = Object(parseArguments(String(args[0])).args);
    if (type === "user") {
      stdin.write = write;
      onPrompt(readUserText(message) ?? "");
    }
    return Reflect.apply(write, stdin, args);
  };
}

/** With a string prompt the SDK ends its input at the first result, after which no hook or handler can respond. */
function delayEndOfInput(
  stdin: Writable,
  lines: NodeJS.EventEmitter,
  { willRunLate }: ProcessListener,
): void {
  const end = stdin.end.bind(stdin);
  let isCallDue = false;
  let isEndRequested = false;
  stdin.end = () => {
    isEndRequested = true;
    return isCallDue ? stdin : end();
  };
  lines.on("line", (line: string) => {
    if (!line.includes('"type":"result"')) return;
    const { type, terminal_reason, deferred_tool_use } = Object(parseArguments(line).args);
    if (type !== "result") return;
    isCallDue = terminal_reason === "tool_deferred_unavailable" && willRunLate(deferred_tool_use?.name);
    if (isEndRequested && !isCallDue) end();
  });
}
