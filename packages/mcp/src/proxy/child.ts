import { once } from "node:events";
import { existsSync } from "node:fs";
import { SetupError } from "@checkrein/core";
import { getErrorMessage } from "@checkrein/core/internal";
import spawn from "#cross-spawn";
import { createFailureReply } from "../protocol/replies.ts";
import { serializeJson, TOO_DEEP } from "./json.ts";
import { findMessageId, readLines } from "./lines.ts";
import { waitWithTimeout } from "./timeout.ts";
import type { Upstream, UpstreamListener } from "./upstream.ts";

/** Twice this is within the two seconds that the official clients allow the proxy itself to exit. */
const SHUTDOWN_TIMEOUT_MS = 800;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

export interface ServerCommand {
  command: string;
  args?: string[];
  /** The proxy's environment by default. `CHECKREIN_` variables are always removed. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Receives the server's standard error. By default the server inherits the proxy's. */
  onStderr?: (text: string) => void;
}

/** Starts a server on the stdio transport. */
export async function startChild(server: ServerCommand, listener: UpstreamListener): Promise<Upstream> {
  const { command, args = [], cwd, onStderr } = server;
  // `spawn` reports a missing directory as a missing command.
  if (cwd !== undefined && !existsSync(cwd))
    throw new SetupError(`Cannot start ${command}: its working directory ${cwd} does not exist.`);
  const env = Object.fromEntries(
    Object.entries(server.env ?? process.env).filter(([name]) => !/^CHECKREIN_/i.test(name)),
  );
  // In its own process group, so that a signal also reaches the server behind a launcher such as npx.
  const child = spawn(command, args, {
    cwd,
    env,
    stdio: ["pipe", "pipe", onStderr ? "pipe" : "inherit"],
    detached: HAS_PROCESS_GROUPS,
    windowsHide: true,
  });
  try {
    await once(child, "spawn");
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === "ENOENT";
    throw new SetupError(
      `Cannot start ${command}: ${isMissing ? "it was not found" : getErrorMessage(cause)}.`,
      { cause },
    );
  }
  const stdin = child.stdin as NonNullable<typeof child.stdin>;
  const stdout = child.stdout as NonNullable<typeof child.stdout>;
  if (onStderr) child.stderr?.setEncoding("utf8").on("data", onStderr);
  child.on("error", listener.onError);
  // Writing to a server that has exited fails, and its exit is reported below.
  stdin.on("error", () => {});
  readLines(stdout, {
    onMessage: listener.onMessage,
    onInvalidLine(problem, head, tail) {
      listener.onError(new Error(`Dropped a line from the server that ${problem}.`));
      const id = head.includes('"method"') ? undefined : findMessageId(head, tail);
      if (id !== undefined)
        listener.onFailure(id, createFailureReply("lost", `The server's response ${problem}.`));
    },
  });

  const exited = new Promise<void>((resolve) => child.once("exit", () => resolve()));
  const drained = new Promise<void>((resolve) => stdout.once("close", resolve));
  const waitForShutdown = (event: Promise<void>): Promise<boolean> =>
    waitWithTimeout(event, SHUTDOWN_TIMEOUT_MS);
  // Either can occur alone: a grandchild may keep the pipe open, and a server may close it and keep running.
  void Promise.race([exited, drained]).then(async () => {
    await Promise.all([waitForShutdown(exited), waitForShutdown(drained)]);
    const { exitCode, signalCode } = child;
    const exitDescription = signalCode ? `was ended by ${signalCode}` : `exited with code ${exitCode}`;
    listener.onEnd(
      `The MCP server ${(signalCode ?? exitCode) === null ? "closed its output" : exitDescription}.`,
      exitCode === 0,
    );
  });

  function sendSignal(name: NodeJS.Signals): void {
    try {
      if (HAS_PROCESS_GROUPS) process.kill(-(child.pid as number), name);
      else child.kill(name);
    } catch {
      // No process of the group remains.
    }
  }

  return {
    send(message) {
      const line = serializeJson(message);
      if (line !== undefined) stdin.write(`${line}\n`);
      else if (message.id !== undefined && message.method)
        listener.onFailure(message.id, createFailureReply("rejected", TOO_DEEP));
      else listener.onError(new Error(TOO_DEEP));
    },
    setPaused: (isPaused) => void (isPaused ? stdout.pause() : stdout.resume()),
    async close() {
      stdin.end();
      await waitForShutdown(exited);
      sendSignal("SIGTERM");
      if (!(await waitForShutdown(exited))) sendSignal("SIGKILL");
      await exited;
      stdout.destroy();
      child.stderr?.destroy();
    },
  };
}
