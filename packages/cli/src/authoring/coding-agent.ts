// The parts of a policy that `hook install` and `learn` write for a coding agent.
import { formatAskLines, formatListRows, ORDINARY_COMMANDS } from "./ordinary-commands.ts";
import { DEFAULT_AGENT, formatAgentLines, formatPolicy, type ToolLines } from "./policy-file.ts";

/** The name that a hook gives every host's shell. */
export const SHELL_TOOL = "Bash";

const READ_TOOLS = ["Read", "Glob", "Grep", "list_directory", "read_many_files", "view_image"];
const EDIT_TOOLS = ["Edit", "MultiEdit", "NotebookEdit", "Write", "apply_patch"];
/** They plan, ask the user, or start a sub-agent, whose own calls are checked. */
const PLANNING_TOOLS = [
  ..."Agent AskUserQuestion EnterPlanMode ExitPlanMode Skill Task TaskCreate TaskGet TaskList TaskOutput".split(
    " ",
  ),
  ..."TaskStop TaskUpdate TodoWrite ToolSearch".split(" "),
  ..."close_agent request_user_input spawn_agent update_plan wait_agent".split(" "),
  ..."activate_skill ask_user enter_plan_mode exit_plan_mode invoke_agent update_topic write_todos".split(
    " ",
  ),
];

/** A coding agent's turn is long and reruns its tests, and its permission prompt can stay open for hours. */
export function formatLimitLines(repeats = 0, callsPerTurn = 0): string[] {
  return [
    `loops: { repeats: ${Math.max(repeats, 20)}, calls_per_turn: ${Math.max(callsPerTurn, 1000)} }`,
    "approval_timeout: 12h",
  ];
}

export const PROTECTION_LINES = [
  "every_tool:",
  "  # Removes keys and passwords from what the model reads.",
  "  redact: [secret]",
  "  require:",
  "    # The hook lists what a call names of this policy, its store and the hosts' settings.",
  "    - name: self-protection",
  `      that: size(context.?protected.orValue([])) == 0 || tool in ${JSON.stringify(READ_TOOLS.slice(0, 3)).replaceAll(",", ", ")}`,
  "      else: Only the user may change Checkrein's policy, its store or the hook settings.",
];

/** With the command, an agent could approve its own calls or lift the kill switch. */
export const DENY_LINE = "deny: [checkrein, npx checkrein]";

export function isBuiltInTool(name: string): boolean {
  return [READ_TOOLS, EDIT_TOOLS, PLANNING_TOOLS].some((names) => names.includes(name));
}

export function formatBuiltInRules(name: string): string[] {
  return READ_TOOLS.includes(name) ? ["read_only: true"] : [];
}

/** The hosts' own tools that a draft declares beside those `used`, so that it fits each host. */
export function listBuiltInTools(used: readonly string[]): ToolLines[] {
  const editTools = EDIT_TOOLS.some((name) => used.includes(name)) ? EDIT_TOOLS : [];
  const names = [...READ_TOOLS, ...editTools, ...PLANNING_TOOLS].filter((name) => !used.includes(name));
  const note = "The hosts' other tools of the same kinds. The record has no call to them.";
  return names.map((name, index) => ({
    name,
    notes: index === 0 ? [note] : [],
    rules: formatBuiltInRules(name),
  }));
}

export function createHookPolicy(file: string, agent = DEFAULT_AGENT): string {
  const settings = [...formatLimitLines(), ...PROTECTION_LINES];
  const groups = Object.entries(ORDINARY_COMMANDS);
  const shellLines = [
    "argument: command",
    "allow: [",
    ...groups.flatMap(([purpose, commands]) => [`  # ${purpose}`, ...formatListRows(commands)]),
    "  ]",
    ...formatAskLines(groups.flatMap(([, commands]) => commands)),
    DENY_LINE,
    "otherwise: ask",
  ];
  const tools: ToolLines[] = [
    {
      name: SHELL_TOOL,
      notes: ["Every host's shell."],
      rules: ["shell:", ...shellLines.map((line) => `  ${line}`)],
    },
    {
      name: "Monitor",
      notes: ["Claude Code's other ways to run a command."],
      rules: ["needs_approval: true"],
    },
    { name: "PowerShell", notes: [], rules: ["needs_approval: true"] },
    ...READ_TOOLS.slice(0, 3).map((name) => ({ name, notes: [], rules: formatBuiltInRules(name) })),
  ];
  const otherTools = [
    "    # Any other tool runs, as far as the host's own permissions let it, and is recorded.",
    '    "*": {}',
  ];
  const notes = ["Written by `checkrein hook install`. After each change, run `checkrein check`."];
  return formatPolicy(file, notes, [...formatAgentLines(agent, settings, tools), ...otherTools]);
}
