import { createAdmin } from "../admin/create-admin.ts";
import { createGuard } from "../guard/create-guard.ts";
import type { DecisionValues, Rule, RuleLocation, RuleWarning } from "../model/call.ts";
import type { AuditEvent } from "../model/event.ts";
import { parseDuration } from "../policy/duration.ts";
import { memoryStore } from "../store/memory.ts";
import type { Store } from "../store/store.ts";
import { type Caller, findDecidingEvent, findMismatch, runCallStep } from "./call-step.ts";
import { type CaseFile, loadCaseFile } from "./case-file.ts";
import { MessageHistory } from "./message-history.ts";

export interface CaseFailure {
  /** Counts from 1. */
  step: number;
  line?: number;
  call: string;
  /** The repetition that failed, from 1 to the step's `times`. */
  time: number;
  expected: string;
  got: string;
  /** The rule that decided, if one did. */
  rule?: Rule;
  ruleName?: string;
  reason?: string;
  place?: RuleLocation;
  detail?: string;
  condition?: string;
  values?: DecisionValues;
  warnings?: RuleWarning[];
}

export interface CaseResult {
  name: string;
  passed: boolean;
  /** A case stops at its first failing step. */
  failure?: CaseFailure;
  /** The locations of the rules that blocked a call, warned, required approval or withheld a result. */
  decided: RuleLocation[];
}

export interface CaseOptions {
  /** Opens an empty store for each case. The store is closed after the case. A memory store by default. */
  store?: () => Store | Promise<Store>;
}

export async function runCaseFile(
  path: string | URL | CaseFile,
  options: CaseOptions = {},
): Promise<CaseResult[]> {
  const file = typeof path === "string" || path instanceof URL ? await loadCaseFile(path) : path;
  const results: CaseResult[] = [];
  for (const index of file.cases.keys()) {
    const store = await (options.store ?? memoryStore)();
    try {
      results.push(await runCase(file, index, store));
    } finally {
      await store.close();
    }
  }
  return results;
}

async function runCase(
  { policy, agent, cases, locate }: CaseFile,
  index: number,
  store: Store,
): Promise<CaseResult> {
  const { name, steps } = cases[index] as CaseFile["cases"][number];
  const decided = new Map<string, RuleLocation>();
  let stepEvents: AuditEvent[] = [];
  const onEvent = (event: AuditEvent): void => {
    stepEvents.push(event);
    for (const { place } of [event, ...(event.warnings ?? [])]) if (place) decided.set(place.path, place);
  };
  let time = Date.now();
  const now = (): number => time;
  const guard = createGuard({ policy, agent: agent ?? policy.agents[0], store, now, onEvent });
  const admin = createAdmin({ store, now });
  let caller: Caller = { user: "alice", conversation: "c1", turn: "turn-0" };
  const history = new MessageHistory();
  const createResult = (failure?: CaseFailure): CaseResult => ({
    name,
    passed: !failure,
    failure,
    decided: [...decided.values()],
  });

  for (const [stepIndex, step] of steps.entries()) {
    if ("turn" in step) {
      caller = { ...caller, ...(step.turn as Caller), turn: `turn-${stepIndex + 1}` };
      Object.assign(caller, history.startTurn(caller, step.turn?.input));
    } else if ("wait" in step) time += parseDuration(step.wait);
    else if ("at" in step) time = Date.parse(step.at);
    else {
      for (let repeat = 1; repeat <= (step.times ?? 1); repeat++) {
        stepEvents = [];
        const result = await runCallStep(guard, admin, { ...caller, agent: caller.agent ?? agent }, step);
        const mismatch = findMismatch(step, result, stepEvents);
        if (!mismatch) continue;
        const { rule, ruleName, reason, place, detail, condition, values } =
          findDecidingEvent(stepEvents) ?? {};
        const { line } = locate(["cases", index, "steps", stepIndex]);
        return createResult({
          step: stepIndex + 1,
          line,
          call: step.call,
          time: repeat,
          ...mismatch,
          rule,
          ruleName,
          reason,
          place,
          detail,
          condition,
          values,
          warnings: stepEvents.find(({ warnings }) => warnings)?.warnings,
        });
      }
    }
  }
  return createResult();
}
