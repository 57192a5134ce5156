import { spawnSync } from "node:child_process";
import { expectResult, measureMedians, type Sampler } from "../measure.ts";
import { CHECKREIN } from "../processes.ts";
import { atMost, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";

interface HostFormat {
  tool: string;
  events: [before: string, after: string];
  formatOutput(output: string): unknown;
}

const HOSTS: Record<string, HostFormat> = {
  claude: {
    tool: "Bash",
    events: ["PreToolUse", "PostToolUse"],
    formatOutput: (stdout) => ({ stdout, stderr: "", interrupted: false }),
  },
  codex: { tool: "Bash", events: ["PreToolUse", "PostToolUse"], formatOutput: (output) => output },
  gemini: {
    tool: "run_shell_command",
    events: ["BeforeTool", "AfterTool"],
    formatOutput: (output) => ({ llmContent: output, returnDisplay: output }),
  },
};

const createLines = (count: number, formatLine: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => formatLine(index)).join("\n");
const formatTestLine = (index: number): string =>
  ` ok ${index} - src/orders/module-${index}.test.ts > totals an order (${index % 90} ms)`;

const INPUTS = {
  "3 commands, 3 lines of output": {
    command: "git status && npm test 2>&1 | tail -n 3",
    output: createLines(3, formatTestLine),
  },
  "100 commands, 100 KB of output": {
    command: createLines(50, (index) => `grep -n TODO src/module-${index}.ts | head -n 20`),
    output: createLines(1500, formatTestLine),
  },
};

export default async function* ({ getSchedule, tempDirectory }: Settings): AsyncGenerator<Table> {
  /** Returns the milliseconds that the process took. A hook that allows a call prints nothing. */
  function runNode(args: string[], input?: object): number {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: tempDirectory,
      input: JSON.stringify(input),
    });
    const milliseconds = performance.now() - start;
    expectResult(status === 0 ? status : String(stderr), 0);
    if (input) expectResult(String(stdout), "");
    return milliseconds;
  }
  runNode([CHECKREIN, "hook", "install", "--host", "claude"]);

  let callCount = 0;
  const samplers: Record<string, Sampler> = {};
  for (const [host, { tool, events, formatOutput }] of Object.entries(HOSTS)) {
    const args = [CHECKREIN, "hook", "run", "--host", host];
    for (const [size, { command, output }] of Object.entries(INPUTS)) {
      const startedCalls: object[] = [];
      const runBefore: Sampler = async () => {
        const id = `call-${callCount++}`;
        const call = { session_id: id, tool_use_id: id, tool_name: tool, tool_input: { command } };
        startedCalls.push(call);
        return runNode(args, { ...call, cwd: tempDirectory, hook_event_name: events[0] });
      };
      samplers[`${host}, before the tool: ${size}`] = runBefore;
      samplers[`${host}, after the tool: ${size}`] = async () => {
        if (startedCalls.length === 0) await runBefore(0);
        const event = { cwd: tempDirectory, hook_event_name: events[1], tool_response: formatOutput(output) };
        return runNode(args, { ...startedCalls.shift(), ...event });
      };
    }
  }
  const { bare, ...times } = await measureMedians(
    { bare: async () => runNode(["-e", "0"]), ...samplers },
    getSchedule(11, 0),
  );
  const rows = Object.entries<number>(times).map(
    ([label, ours]): Row => ({ label, ours, baseline: ["`node -e 0`", bare], target: atMost(5) }),
  );
  yield { title: "`hook run` with the starter policy and a SQLite store, from start to exit", rows };
}
