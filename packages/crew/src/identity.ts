// Kaiban passes a tool only its input, so a call's identity and key come from its team's state.
import type { Identity } from "@checkrein/core";
import { deriveKey } from "@checkrein/core/adapter";
import { createId } from "@checkrein/core/internal";
import { findCurrentTask, getRunKey, verifyTeam, watchForHalt } from "./compat.ts";
import type { Task, Team } from "./kaiban.ts";

interface Run {
  id: string;
  /** For each distinct call, how many results the agent has received. */
  resultCounts: Map<string, number>;
}

export interface TeamCall {
  identity?: Identity;
  /** The same when a resumed agent repeats a call whose result it never received. */
  idempotencyKey?: string;
  signal: AbortSignal;
  /** Call it when the tool returns. */
  endCall(): void;
}

const runs = new WeakMap<object, Run>();

function getRun(team: Team): Run {
  const run = runs.get(getRunKey(team)) ?? { id: createId(), resultCounts: new Map<string, number>() };
  runs.set(getRunKey(team), run);
  return run;
}

export function getTaskIdentity(team: Team, task: Task): Identity {
  const conversation = getRun(team).id;
  const turn = `${conversation}/${task.id}/${task.feedbackHistory?.length ?? 0}`;
  const { tasks } = team.getStore().getState();
  const earlierTasks = tasks.slice(
    0,
    Math.max(
      tasks.findIndex(({ id }) => id === task.id),
      0,
    ),
  );
  const userMessages = [...earlierTasks, task].flatMap((each) => listRequests(each, task.inputs));
  return { conversation, turn, input: userMessages.at(-1), userMessages };
}

/** A task's description, and then the feedback on it. */
function listRequests({ description, feedbackHistory = [] }: Task, inputs: Task["inputs"] = {}): string[] {
  // Kaiban's own interpolation also inserts `{taskResult:…}`, which is model-written and so never `input`.
  const request = description.replace(/\{([^{}]+)\}/g, (placeholder, name: string) =>
    Object.hasOwn(inputs, name) ? String(inputs[name]) : placeholder,
  );
  return [request, ...feedbackHistory.map(({ content }) => content)];
}

/** Call it before the first `await` in `invoke`. */
export function beginCall(team: Team, toolName: string, args: unknown): TeamCall {
  verifyTeam(team);
  const task = findCurrentTask(team);
  const { signal, unsubscribe } = watchForHalt(team);
  if (!task) return { signal, endCall: unsubscribe };

  const identity = getTaskIdentity(team, task);
  const { resultCounts } = getRun(team);
  const callDigest = deriveKey(identity.turn, toolName, args);
  const resultCount = resultCounts.get(callDigest) ?? 0;
  return {
    identity,
    idempotencyKey: `${callDigest}/${resultCount}`,
    signal,
    endCall() {
      unsubscribe();
      if (!signal.aborted) resultCounts.set(callDigest, resultCount + 1);
    },
  };
}
