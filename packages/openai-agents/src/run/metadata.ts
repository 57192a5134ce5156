// The data that a run needs after a restart. It is serialized with the run's state, so its field names are fixed.
import type { ApprovalAnswer, Call, Identity } from "@checkrein/core";
import { RunResult, type ToolInputGuardrailResult } from "@openai/agents";
import type { AnyState } from "../types.ts";

export interface PendingCall {
  call: Call;
  /** The arguments as the model wrote them, before the schema was applied. */
  given?: string;
}

export interface RunMetadata {
  /** Absent in a state that version 0.1.0 saved. */
  version?: 2;
  /** The prefix of every resume key, because a call id is unique only within its run. */
  id: string;
  /** The turn id, and the identity of the `guard.turn` that the run started in. */
  pinned: Identity;
  /** The identity from the run's input and session. */
  known: Identity;
  /** A digest of the user's messages, which identifies a conversation that has no id. */
  transcript?: string;
  /** Each model request contains the whole history, because the provider does not store it. */
  hasLocalHistory?: boolean;
  /** By call key: the calls that the run paused for, including those of nested runs. */
  held: Record<string, PendingCall>;
  /** By call key: the reviewers' answers, or the reason that the call was cancelled. */
  answers: Record<string, ApprovalAnswer[] | string>;
}

const GUARDRAIL_NAME = "checkrein";

export function getCallKey(agentName: string, callId: string): string {
  return `${agentName}/${callId}`;
}

/** The metadata is stored as a guardrail result. The run context is unsuitable: runs can share one. */
function getGuardrailResults(state: AnyState): ToolInputGuardrailResult[] {
  return new RunResult(state).toolInputGuardrailResults;
}

export function readRunMetadata(state: AnyState): RunMetadata | undefined {
  return getGuardrailResults(state).find(({ guardrail }) => guardrail.name === GUARDRAIL_NAME)?.output
    .outputInfo;
}

export function attachRunMetadata(state: AnyState, metadata: RunMetadata): void {
  if (readRunMetadata(state)) return;
  getGuardrailResults(state).push({
    guardrail: { type: "tool_input", name: GUARDRAIL_NAME },
    output: { behavior: { type: "allow" }, outputInfo: metadata },
  });
}
