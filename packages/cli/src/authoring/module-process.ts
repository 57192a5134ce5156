import { fork } from "node:child_process";
import { existsSync } from "node:fs";
import { UsageError } from "../runtime/exit.ts";
import type { ModuleResponse, ModuleResults } from "./module-child.ts";

const TIMEOUT_MS = 60_000;

/** Imports a user's module in a child process, and returns what `task` finds in its exports. */
export async function inspectModule<Task extends keyof ModuleResults>(
  file: string,
  task: Task,
): Promise<ModuleResults[Task]> {
  if (!existsSync(file)) throw new UsageError(`${file}: There is no such file.`);
  const child = fork(new URL("module-child.js", import.meta.url), [task, file], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  const response = await new Promise<ModuleResponse>((resolve, reject) => {
    const error = `It exited, or never finished loading. Name a module that exports ${task}, and starts nothing.`;
    child
      .on("message", resolve)
      .on("error", reject)
      .on("close", () => resolve({ error }));
  }).finally(() => child.kill("SIGKILL"));

  if ("error" in response) throw new UsageError(`${file} could not be imported. ${response.error}`);
  return response.result as ModuleResults[Task];
}
