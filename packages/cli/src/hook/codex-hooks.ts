// Asks Codex for its effective settings. Only Codex can compute the hash by which it trusts a hook.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const TIMEOUT_MS = 20_000;

export interface CodexHook {
  key: string;
  command?: string;
  enabled: boolean;
  currentHash: string;
  trustStatus: string;
}

interface ResponseMessage {
  id?: number;
  result?: { data?: { hooks: CodexHook[] }[] };
}

export async function listCodexHooks(cwd: string, env = process.env): Promise<CodexHook[]> {
  const child = spawn("codex", ["app-server"], {
    cwd,
    env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: TIMEOUT_MS,
  });
  // A server that exits early is reported below, as a missing response.
  child.stdin.on("error", () => {});
  await once(child, "spawn");
  const exit = once(child, "exit");
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "checkrein", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [cwd] } },
  ];
  child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      const { id, result } = JSON.parse(line) as ResponseMessage;
      if (id === 2 && result?.data) return result.data.flatMap(({ hooks }) => hooks);
      if (id === 2) break;
    }
    throw new Error("`codex app-server` did not respond to hooks/list");
  } finally {
    child.kill();
    await exit;
  }
}

/** Whether Codex returns to the model while a command runs. It ignores `unified_exec` in a user's config.toml. */
export async function hasBackgroundCommands(): Promise<boolean> {
  const listing = promisify(execFile)("codex", ["features", "list"], { timeout: TIMEOUT_MS });
  // It does by default, so that is assumed if Codex cannot be run.
  const { stdout } = await listing.catch(() => ({ stdout: "" }));
  return !/^unified_exec\s.*\sfalse$/m.test(stdout);
}
