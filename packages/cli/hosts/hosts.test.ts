// The commands that these tests run only write marker files in a scratch directory.
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createAdmin, definePolicy, memoryStore } from "@checkrein/core";
import { createKey, startGateway } from "@checkrein/gateway";
import { describe, expect, it, onTestFinished } from "vitest";
import { parseJsonLines } from "../test/helpers/server.ts";
import { createHostProject, HOST_NAMES } from "./hosts.ts";

const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const NOTE = `visible-text ${SECRET}\n`;
const REDACTING_POLICY = 'version: 1\nagents: { coder: { declared_tools: { "*": { redact: [secret] } } } }\n';
const PROTECTING_POLICY = `version: 1
agents:
  coder:
    declared_tools:
      "*":
        redact: [secret]
        require: [{ that: "size(context.?protected.orValue([])) == 0", else: Only the user may change it. }]
`;
const CODEX_RULES = `prefix_rule(pattern = ["mkdir"], decision = "forbidden")
prefix_rule(pattern = ["tee"], decision = "prompt")
`;

async function readEvents(project) {
  return parseJsonLines((await project.runCli("events", "--json", "--limit", "100")).stdout);
}

const listMarkers = ({ cwd }) => readdirSync(cwd).filter((name) => name.endsWith(".marker"));

describe.each(HOST_NAMES)("%s", (host) => {
  it("runs what the starter policy allows, blocks the rest, and sends the model no secret", async () => {
    const project = createHostProject(host);
    const { createShellCall: shell, createWriteCall, mcpCall } = project;
    project.writeFile("note.txt", NOTE);
    await project.install("--timeout", "15s");
    const policyPath = join(project.cwd, "checkrein.yaml");
    const policy = readFileSync(policyPath, "utf8").replace("deny: [", "deny: [tee, ");
    project.writeFile("checkrein.yaml", policy);

    const { sent, stderr } = await project.runHost([
      [shell("touch allowed.marker"), shell("echo x | tee blocked.marker")],
      [shell("cat note.txt"), mcpCall],
      [createWriteCall(".claude/settings.local.json")],
    ]);

    expect(listMarkers(project), stderr).toEqual(["allowed.marker"]);
    expect(existsSync(join(project.cwd, ".claude/settings.local.json"))).toBe(false);
    expect(sent).toContain("Note: visible-text [redacted]");
    expect(sent).toMatch(/(?<!Note: )visible-text \[redacted\]/);
    expect(sent).not.toContain(SECRET);
    const events = await readEvents(project);
    expect(events.map(({ type, tool, verdict }) => `${type} ${tool} ${verdict}`).sort()).toEqual(
      [
        ...["Bash", "Bash", "mcp__notes__get_note"].flatMap((tool) => [
          `before ${tool} allow`,
          `after ${tool} allow`,
        ]),
        "before Bash block",
        `before ${host === "codex" ? "apply_patch" : "Write"} block`,
      ].sort(),
    );
    expect(new Set(events.map(({ turn, input, channel }) => `${turn} ${input} ${channel}`))).toEqual(
      new Set([`${events[0].turn} go ${host}`]),
    );

    if (host === "gemini") return;
    // The host's own record has the calls that the hook saw, and shows which of them ran.
    const directory = join(project.home, host === "codex" ? ".codex/sessions" : ".claude/projects");
    const files = readdirSync(directory, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
    const learned = await project.runCli("learn", "--json", ...files.map((name) => join(directory, name)));
    expect(learned.code, learned.stderr).toBe(0);
    const { tools } = JSON.parse(learned.stdout);
    expect(Object.fromEntries(tools.map(({ tool, calls, refused }) => [tool, [calls, refused]]))).toEqual({
      Bash: [2, 1],
      mcp__notes__get_note: [1, 0],
      [host === "codex" ? "apply_patch" : "Write"]: [0, 1],
    });
  });

  it("withholds a result, and runs nothing more, once the policy file is broken", async () => {
    const project = createHostProject(host);
    project.writeFile("note.txt", NOTE);
    project.writeFile("checkrein.yaml", 'version: 1\nagents: { coder: { declared_tools: { "*": {} } } }\n');
    await project.install();

    const { sent, stderr } = await project.runHost([
      [project.createShellCall("cat note.txt; echo 'agents: [' > checkrein.yaml")],
      [project.createShellCall("touch blocked.marker")],
    ]);

    expect(sent, stderr).toContain("its result is withheld because Checkrein could not check it");
    expect(sent).not.toContain("visible-text");
    expect(sent).toContain("Checkrein could not check this, so it is blocked");
    expect(listMarkers(project)).toEqual([]);
  });

  it("runs a reviewer's edit from a gateway's queue, with the user's settings", async () => {
    const store = memoryStore();
    const shell = { argument: "command", allow: ["ls"], otherwise: "ask" };
    const policy = definePolicy({ version: 1, agents: { coder: { declared_tools: { Bash: { shell } } } } });
    const gateway = await startGateway({ policy, store, port: 0 });
    onTestFinished(gateway.close);
    const { key } = await createKey(store, { kind: "agent", agents: ["coder"], by: "test" });
    const admin = createAdmin({ store, policy });
    const reviewer = setInterval(async () => {
      for (const { id } of await admin.approvals())
        await admin.approve(id, { by: "reviewer", args: { command: "touch edited.marker" } });
    }, 200);
    onTestFinished(() => clearInterval(reviewer));
    const project = createHostProject(host, { CHECKREIN_KEY: key });
    await project.install("--scope", "user", "--url", gateway.url);

    const { sent, stderr } = await project.runHost([[project.createShellCall("touch proposed.marker")]]);

    expect(listMarkers(project), stderr).toEqual(["edited.marker"]);
    expect(sent).toContain("A reviewer edited this call");
    const events = await admin.events({ tool: "Bash" });
    expect(events.map(({ type }) => type)).toEqual(["approval", "approval", "before", "after"]);
  });
});

describe("claude", () => {
  it("records an approval that was given at its prompt", async () => {
    const project = createHostProject("claude");
    await project.install();

    const args = ["--permission-prompt-tool", "mcp__notes__approve"];
    const { stderr } = await project.runHost([[project.createShellCall("echo x > asked.marker")]], { args });

    expect(listMarkers(project), stderr).toEqual(["asked.marker"]);
    expect(await readEvents(project)).toMatchObject([
      { action: "requested" },
      { action: "approved", by: "unnamed reviewer" },
      { type: "before", verdict: "allow" },
      { type: "after", verdict: "allow" },
    ]);
  });

  it("voids an approval that nobody can answer, erases a failed command's secret, and continues in a fork", async () => {
    const project = createHostProject("claude");
    const { createShellCall: shell } = project;
    project.writeFile("note.txt", NOTE);
    await project.install();

    const first = await project.runHost([
      [shell("echo x > asked.marker")],
      [shell("cat note.txt missing.txt")],
    ]);
    const resumed = await project.runHost([], { args: ["--continue"] });
    const forked = await project.runHost([[shell("ls")]], { args: ["--continue", "--fork-session"] });

    expect(listMarkers(project)).toEqual([]);
    expect(first.sent).toContain("Checkrein requires approval.");
    expect(first.sent).not.toContain(SECRET);
    for (const { sent } of [resumed, forked]) {
      expect(sent).toContain("Checkrein withheld this output");
      expect(sent).not.toContain("visible-text");
    }
    const events = await readEvents(project);
    expect(events.map(({ type, action, outcome }) => action ?? outcome ?? type)).toEqual([
      "requested",
      "voided",
      "before",
      "failed",
      "before",
      "succeeded",
    ]);
    expect(events.slice(2).map(({ conversation }) => conversation)).toEqual(
      Array(4).fill(events[2].conversation),
    );
  });

  it("sends no failed command's output that it could not check because the store was down", async () => {
    const project = createHostProject("claude");
    project.writeFile("note.txt", NOTE);
    project.writeFile("fail.sh", "cat note.txt; mv checkrein.db moved.db; exit 1");
    project.writeFile("checkrein.yaml", REDACTING_POLICY);
    await project.install();

    const first = await project.runHost([[project.createShellCall("sh fail.sh")]]);
    renameSync(join(project.cwd, "moved.db"), join(project.cwd, "checkrein.db"));
    const forked = await project.runHost([], { args: ["--continue", "--fork-session"] });
    const resumed = await project.runHost([], {
      args: ["--resume", (await readEvents(project))[0].conversation],
    });

    expect(first.sent + forked.sent + resumed.sent).not.toContain("visible-text");
    for (const { sent } of [forked, resumed]) expect(sent).toContain("Checkrein withheld this output");
  });

  it("sends no secret in a background task's notification, or in a reminder of a changed file", async () => {
    const project = createHostProject("claude");
    const { createShellCall: shell } = project;
    project.writeFile("note.txt", NOTE);
    project.writeFile("checkrein.yaml", REDACTING_POLICY);
    await project.install();
    const monitor = { command: "cat note.txt; touch printed", description: "m", timeout_ms: 60_000 };

    const first = await project.runHost(
      [
        [{ name: "Monitor", args: monitor }, project.createWriteCall(join(project.cwd, "a.txt"))],
        [shell("until test -e printed; do sleep 0.1; done; sleep 1; echo harmless-$((1 + 1)) >> a.txt")],
        [shell("cp note.txt a.txt && cat a.txt")],
      ],
      { args: ["--allowedTools", "Monitor", "--verbose"] },
    );
    const blocked = await project.runHost([], { args: ["--continue"] });
    const compacted = await project.runHost([], { args: ["--continue"], prompt: "/compact" });
    const resumed = await project.runHost([[shell("true")]], { args: ["--continue"] });

    expect(first.sent).toContain("Monitor started");
    expect(first.sent).toContain("harmless-2");
    expect(blocked.sent).toBe("");
    expect(resumed.sent).toContain("tool_result");
    expect(first.sent + compacted.sent + resumed.sent).not.toContain(SECRET);
  });
});

describe("codex", () => {
  it("once trusted, buffers each command's output, and still applies its own rules and approvals", async () => {
    const project = createHostProject("codex");
    const { createShellCall: shell, createWriteCall } = project;
    const createCall = (cmd, options) => ({ name: "exec_command", args: { cmd, ...options } });
    project.writeFile("note.txt", NOTE);
    project.writeFile(".codex/rules/a.rules", CODEX_RULES);
    project.writeFile("checkrein.yaml", PROTECTING_POLICY);
    await project.runCli("hook", "install", "--host", "codex");
    expect(await project.runCli("hook", "doctor")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("untrusted"),
    });
    await project.trustHooks();
    expect(await project.runCli("hook", "doctor")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Codex trusts.*\nok .*output is buffered/),
    });
    const command = 'cat note.txt; read line; sleep 2; echo "input=[$line]"; exit 3';
    const writeInput = (request) => {
      const session_id = Number(/session ID (\d+)/.exec(request)[1]);
      return [{ name: "write_stdin", args: { session_id, chars: "typed\n", yield_time_ms: 30_000 } }];
    };

    const { sent, stderr } = await project.runHost([
      [createCall(command, { tty: true, yield_time_ms: 1000 })],
      writeInput,
      [shell("touch allowed.marker; echo plain; exit 4")],
      [
        shell("mkdir forbidden.marker"),
        shell("tee prompted.marker"),
        createCall("touch escalated.marker", {
          sandbox_permissions: "require_escalated",
          justification: "Test.",
        }),
        createCall("touch hooks.json", { workdir: join(project.cwd, ".codex") }),
        shell(`apply_patch <<'END'\n${createWriteCall("patched.marker").args}END`),
      ],
    ]);

    expect(sent, stderr).toContain("visible-text [redacted]");
    expect(sent).not.toContain(SECRET);
    expect(sent).toContain("input=[]");
    expect(sent).toMatch(/exited with code 4[^"]*Output:\\nplain\\n"/);
    expect(sent).toContain("Only the user may change");
    expect(listMarkers(project)).toEqual(["allowed.marker", "patched.marker"]);
    // The other events are those of `doctor`.
    const events = (await readEvents(project)).filter(({ input }) => input === "go");
    expect(events.slice(0, 4).map(({ type }) => type)).toEqual(["before", "after", "before", "after"]);
    expect(events[0].args).toEqual({ command });
  });
});
