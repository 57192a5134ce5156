import { loadPolicy, type WorkflowKey, type WorkflowState } from "@checkrein/core";
import { attributionOptions, readAttribution } from "../operations/options.ts";
import { formatTimestamp } from "../operations/time.ts";
import { DEFAULT_POLICY, defineCommand, type Group } from "../runtime/command.ts";
import { escapeUnprintable, print, printJson } from "../runtime/output.ts";
import { printTable } from "../runtime/table.ts";
import { readTarget, targetOptions, withAdmin } from "../runtime/target.ts";

const policyOption = { value: "FILE", env: "CHECKREIN_POLICY" } as const;

const toWorkflowKey = (parts: string[]): WorkflowKey => (parts.length > 1 ? parts : (parts[0] ?? ""));

const show = defineCommand({
  description: "Show a key's state and history. Pass an array key as several arguments.",
  usage: "<workflow> <key...>",
  options: {
    policy: { ...policyOption, help: "with a store: the policy, for the initial state" },
    ...targetOptions,
  },
  examples: ["checkrein workflow show purchase_order PO-1234"],
  async run(options, [name = "", ...parts]) {
    const policy = options.policy && readTarget(options).store ? await loadPolicy(options.policy) : undefined;
    const state = await withAdmin(options, { access: "read", policy }, (admin) =>
      admin.workflow(name, toWorkflowKey(parts)),
    );
    (options.json ? printJson : printState)(state);
  },
});

const set = defineCommand({
  description: "Set a key's state, when your own system has changed it.",
  usage: "<workflow> <key...>",
  options: {
    state: { value: "STATE", required: true, help: "the state that it is in now" },
    // A misspelt state would leave the key with no valid transition.
    policy: {
      ...policyOption,
      default: DEFAULT_POLICY,
      help: "with a store: the policy, which must have that state",
    },
    ...attributionOptions,
    ...targetOptions,
  },
  examples: ["checkrein workflow set purchase_order PO-1234 --state executed"],
  async run(options, [name = "", ...parts]) {
    const { state } = options;
    const key = toWorkflowKey(parts);
    const policy = readTarget(options).store ? await loadPolicy(options.policy) : undefined;
    await withAdmin(options, { access: "write", policy }, (admin) =>
      admin.setWorkflow(name, key, { state, ...readAttribution(options) }),
    );
    if (options.json) printJson({ workflow: name, key, state });
    else print(escapeUnprintable(`${name} ${parts.join(" ")} is now ${state}.`));
  },
});

export default {
  description: "Read or set the state of one key of a workflow.",
  subcommands: { show, set },
} satisfies Group;

function printState({ state, held, history }: WorkflowState): void {
  print(state === undefined ? "This key has no transitions." : `State: ${escapeUnprintable(state)}`);
  if (held) print(escapeUnprintable(`Call ${held.call} has reserved a transition to ${held.to}.`));
  if (history.length === 0) return;
  print();
  printTable(
    ["TIME", "FROM", "TO", "BY", "TOOL", "REQUEST"],
    history.map(({ time, from, to, by, tool, request }) => [
      formatTimestamp(time),
      from,
      to,
      by,
      tool,
      request,
    ]),
  );
}
