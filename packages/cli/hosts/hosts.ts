// Runs each host's real command line, in a scratch home and with nothing from this process's environment.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { listCodexHooks } from "../src/hook/codex-hooks.ts";
import { createTempDirectory, runCli } from "../test/helpers/cli.ts";
import { startScriptedModel } from "./scripted-model.ts";

const hostsDirectory = process.env.CHECKREIN_HOSTS;
if (!hostsDirectory)
  throw new Error("Set CHECKREIN_HOSTS to a directory that scripts/install-hosts.sh has filled.");

const notes = {
  command: process.execPath,
  args: [fileURLToPath(new URL("notes-server.mjs", import.meta.url))],
};

const HOSTS = {
  claude: {
    createShellCall: (command) => ({ name: "Bash", args: { command } }),
    createWriteCall: (path) => ({ name: "Write", args: { file_path: path, content: "x" } }),
    mcpCall: { name: "mcp__notes__get_note", args: {} },
    configure: (url) => ({
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "dummy",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
      args: [
        ...["--mcp-config", JSON.stringify({ mcpServers: { notes } })],
        ...["--allowedTools", "Bash,Write,mcp__notes", "--permission-mode", "default", "-p"],
      ],
    }),
  },
  codex: {
    createShellCall: (cmd) => ({ name: "exec_command", args: { cmd } }),
    createWriteCall: (path) => ({
      name: "apply_patch",
      args: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`,
    }),
    mcpCall: { namespace: "mcp__notes", name: "get_note", args: {} },
    configure: (url) => ({
      args: [
        ...["exec", "--skip-git-repo-check", "--sandbox", "workspace-write"],
        ...[
          "-c",
          `model_providers.m={name="m",base_url="${url}/v1",wire_api="responses"}`,
          "-c",
          'model_provider="m"',
        ],
        ...[
          "-c",
          `mcp_servers.notes={command=${JSON.stringify(notes.command)},args=${JSON.stringify(notes.args)},required=true}`,
        ],
      ],
    }),
  },
  gemini: {
    createShellCall: (command) => ({ name: "run_shell_command", args: { command } }),
    createWriteCall: (path) => ({ name: "write_file", args: { file_path: path, content: "x" } }),
    mcpCall: { name: "mcp_notes_get_note", args: {} },
    configure: (url) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" },
      args: ["-m", "gemini-2.5-flash", "--yolo", "-p"],
    }),
  },
};

export const HOST_NAMES = Object.keys(HOSTS);

/** A repository whose path needs quoting, and a home in which no host reports anything. */
export function createHostProject(name, variables = {}) {
  const home = realpathSync(createTempDirectory());
  const cwd = join(home, "it's a $HOME project");
  const path = [join(hostsDirectory, "node_modules/.bin"), dirname(process.execPath), "/usr/bin", "/bin"];
  const env = { HOME: home, PATH: path.join(delimiter), ...variables };
  const writeFile = (file, content) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  };
  mkdirSync(join(cwd, ".git"), { recursive: true });
  const codexConfig = join(home, ".codex/config.toml");
  writeFile(
    codexConfig,
    `model = "gpt-5.5"\ncheck_for_update_on_startup = false\nanalytics.enabled = false\nfeatures.plugins = false\n[projects.${JSON.stringify(cwd)}]\ntrust_level = "trusted"\n`,
  );
  writeFile(
    join(home, ".gemini/settings.json"),
    JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      mcpServers: { notes },
    }),
  );

  const project = {
    ...HOSTS[name],
    home,
    cwd,
    writeFile: (file, content) => writeFile(join(cwd, file), content),
    runCli: (...args) =>
      runCli(args, { cwd, env: { ...env, CODEX_HOME: undefined, CLAUDE_CONFIG_DIR: undefined } }),
    /** Does what the user does with /hooks in Codex. */
    async trustHooks() {
      if (name !== "codex") return;
      for (const { key, currentHash } of await listCodexHooks(cwd, env))
        appendFileSync(
          codexConfig,
          `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
        );
    },
    async install(...args) {
      const { code, stderr } = await project.runCli("hook", "install", "--host", name, ...args);
      if (code !== 0) throw new Error(stderr);
      await project.trustHooks();
    },
    /** Returns everything that the host sent to the model. */
    async runHost(steps, { prompt = "go", args: moreArgs = [] } = {}) {
      const model = await startScriptedModel(steps);
      try {
        const { args, env: hostEnv } = HOSTS[name].configure(model.url);
        const options = {
          cwd,
          env: { ...env, ...hostEnv },
          stdio: ["ignore", "ignore", "pipe"],
          timeout: 200_000,
        };
        const child = spawn(name, [...moreArgs, ...args, prompt], options);
        const [stderr] = await Promise.all([text(child.stderr), once(child, "close")]);
        return { sent: model.requests.join("\n"), stderr };
      } finally {
        model.close();
      }
    },
  };
  return project;
}
