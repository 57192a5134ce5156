// Makes a Codex command print nothing until it has ended, when the hook after the tool receives all of its output.
import { fileURLToPath } from "node:url";
import type { HostCall } from "./host.ts";

/** Codex applies such a patch itself, with its checks for edits, but only if it is the whole script. */
const PATCH_SCRIPT = /^\s*(?:cd [\w./-]+ && )?apply_?patch <<\s*(['"])(\w+)\1\n(?:(?!\2\n)[^\n]*\n)*\2\s*$/;

/** The command follows this prefix unchanged, so that Codex's own rules still match it. */
function getPrefix(): string {
  const path = fileURLToPath(new URL("../../../bin/buffer-output.sh", import.meta.url));
  // `exit 1` is reached only if the file is missing. After `||`, it would disable the command's `set -e`.
  return `. '${path.replaceAll("'", `'"'"'`)}'; exit 1\n`;
}

/** Returns `undefined` for a call that runs no command. */
export function addBuffering({ tool, args }: HostCall): HostCall["args"] | undefined {
  const { command } = args;
  return tool === "Bash" && typeof command === "string" && !PATCH_SCRIPT.test(command)
    ? { ...args, command: getPrefix() + command }
    : undefined;
}

/** Returns the call as it was evaluated. */
export function removeBuffering(call: HostCall): HostCall {
  const { command } = call.args;
  const prefix = getPrefix();
  if (typeof command !== "string" || !command.startsWith(prefix)) return call;
  return { ...call, args: { ...call.args, command: command.slice(prefix.length) } };
}
