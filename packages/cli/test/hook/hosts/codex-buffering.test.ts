import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { addBuffering } from "../../../src/hook/hosts/codex-buffering.ts";
import { createTempDirectory } from "../../helpers/cli.ts";
import { createHook } from "../../helpers/hook.ts";

const PATCH = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: a\n+x\n*** End Patch\nEND";

const bufferCommand = (command) => addBuffering({ tool: "Bash", args: { command } })?.command;

/** `onOutput` receives the directory in which the script runs. */
async function runBuffered(script, onOutput = () => {}) {
  const cwd = createTempDirectory();
  const child = spawn("bash", ["-c", bufferCommand(script)], { cwd });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => {
      output += chunk.toString("latin1");
      onOutput(cwd);
    });
  const [code] = await once(child, "close");
  return { output, code };
}

it.each([
  ["echo a; echo b >&2; exit 3", "a\nb\n", 3],
  ["true", "", 0],
  ["cat <<'END'\n$HOME 'a' \\\n\nEND", "$HOME 'a' \\\n\n", 0],
  ["trap 'echo last' EXIT; set -e; false; echo unreached", "last\n", 1],
  ["printf 'a\\0\\377'", "a\0\xff\n", 0],
  ["exec echo replaced", "replaced\n", 0],
  ["yes | head -c 400000", "y\n".repeat(200_000), 0],
])("returns the output and exit code of %j", async (script, output, code) => {
  expect(await runBuffered(script)).toEqual({ output, code });
});

it("does not wait for a background job", async () => {
  const { output } = await runBuffered("sleep 60 & echo $!");
  // This throws if the job has ended.
  expect(process.kill(Number.parseInt(output, 10))).toBe(true);
});

it("prints nothing before the end of a script that redirects its own output", async () => {
  const listings = [];
  await runBuffered("echo early; exec >log 2>&1; sleep 0.3; touch ended", (cwd) =>
    listings.push(readdirSync(cwd)),
  );
  expect(listings).toEqual([["ended", "log"]]);
});

it.each([
  [PATCH, false],
  [`cd src && ${PATCH}\n`, false],
  [`${PATCH}\ncat note.txt\nEND`, true],
  [`cat note.txt; ${PATCH}`, true],
  [PATCH.replace("'END'", "END"), true],
])("leaves only a script that is one patch to Codex: %j", (script, isBuffered) => {
  expect(bufferCommand(script) !== undefined).toBe(isBuffered);
});

it.each([
  ["block", {}, true],
  ["warn", { redact: ["secret"] }, true],
  ["warn", { withhold_if: "true" }, false],
  ["off", {}, false],
])("in %s mode with %j, buffers a command: %s", async (mode, rules, isBuffered) => {
  const hook = await createHook("codex", { declared_tools: { Bash: rules } }, { mode, buffersOutput: true });
  const output = await hook.send(hook.createShellCall("ls"));
  expect(output?.hookSpecificOutput.updatedInput.command).toBe(isBuffered ? bufferCommand("ls") : undefined);
});
