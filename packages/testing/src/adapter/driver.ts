import type { Admin, ApprovalAnswer, Guard, GuardHooks, Identity, Policy } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import type * as z from "zod";

/** A framework-independent tool. A driver converts it to its framework's tool type, then governs it. */
export interface ToolDefinition {
  name: string;
  description: string;
  schema: z.ZodObject;
  /** Receives the arguments that the framework passes to a tool. Returns a string or an object, or throws. */
  handler(args: Record<string, unknown>): Promise<unknown>;
}

export interface ScriptedCall {
  tool: string;
  args: Record<string, unknown>;
}

/** One agent run, which is one turn. */
export interface Scenario {
  guard: Guard;
  tools: ToolDefinition[];
  /** The model's responses in order, each a batch of parallel calls. After the last, it responds with text. */
  steps: ScriptedCall[][];
  /**
   * Pass it through the framework's own mechanism, or else through `guard.turn`. When it is absent,
   * specify no user and start no turn: the run is already inside one.
   */
  identity?: Required<Pick<Identity, "user" | "input" | "conversation">> & Pick<Identity, "tenant">;
  /** "earlier messages": what precedes `identity.input` in the conversation's history. It led to no call. */
  earlierExchange?: { userText: string; modelText: string };
  /** Govern the already governed tools again, with the same guard. */
  governTwice: boolean;
  /** "two guards": govern the already governed tools with this guard too. It shares `guard`'s store. */
  secondGuard?: Guard;
  /** "context user": the key of the framework's context object under which to pass `identity.user`. */
  userKey?: "user" | "user_id" | "userId";
  /** "approval unavailable": run without the framework's pause, if that is optional. */
  cannotPause?: boolean;
  /** "cancellation": stop the run when this aborts. `run` may then resolve or reject. */
  signal?: AbortSignal;
  /** "sub-agents": the model delegates this task, and a sub-agent makes `steps`. Report the sub-agent's results. */
  subAgentTask?: string;
  /**
   * "summarization", "result clearing": compact the history before the model's response `steps[beforeStep]`.
   * With `summary`, the framework replaces the history with that model-written text. Without it, the
   * framework clears the earlier tool results. Report each result as the model first received it.
   */
  compaction?: { beforeStep: number; summary?: string };
  /** "provider tools": also give the agent a tool that the model provider executes. */
  providerTool?: { acknowledged: boolean };
}

export interface Transcript {
  /** For each scripted call, in order, the text of every tool result for it. Empty if the run ended first. */
  toolResults: string[][];
  /** True when the model was asked for its final text response. */
  finished: boolean;
  /** "pause": present when the run stopped at the framework's own pause for approval. */
  paused?: PausedRun;
}

/** A run that is paused on one call. Its methods may be called repeatedly, in any order. */
export interface PausedRun {
  /**
   * Sends `answer` through the framework's resume mechanism, even after `sendMessage`. `guard` governs the
   * resumed run, as after a restart, and shares the original guard's store.
   */
  resume(answer: Pick<ApprovalAnswer, "approved" | "by">, guard: Guard): Promise<Transcript>;
  /** "follow-up messages": sends a user message in the same conversation. The model responds with text only. */
  sendMessage?(text: string): Promise<void>;
}

/** A feature that a framework, or one way of governing it, may lack. */
export type Capability =
  /** The handler of a blocked call does not run. Without this, the result is withheld instead. */
  | "blocking"
  /** Several calls in one model response. */
  | "parallel calls"
  /** The adapter receives results, so there are `after` events, facts, withholding and redaction. */
  | "results"
  | "guidance"
  /** An error that a handler throws counts as a failure, and the run continues. */
  | "thrown errors"
  | "approvals"
  /** A reviewer's arguments replace the model's. */
  | "edits"
  /** The driver can run without the framework's pause, so that approval cannot be requested. */
  | "approval unavailable"
  | "ending the run"
  /** The schema's defaults are applied before the call is evaluated. */
  | "parsed arguments"
  /** That includes the defaults that no rule reads. */
  | "unread defaults"
  /** A call that fails schema validation, or names an unknown tool, reaches the adapter. */
  | "invalid calls"
  | "set-up checks"
  | "enclosing turn"
  | "concurrent turns"
  | "governing twice"
  | "two guards"
  /** `guard.close()` waits for a running handler. */
  | "graceful close"
  /** The framework's own pause: see `Transcript.paused`. */
  | "pause"
  | "follow-up messages"
  /** A new message is distinguishable from the resume of a call that is already approved. */
  | "messages after approval"
  /** Both guards evaluate an edit, whichever requested the approval. */
  | "edits under two guards"
  | "cancellation"
  /** A cancellation means that the caller has given up, and never that it will retry. */
  | "final cancellation"
  | "sub-agents"
  /** A sub-agent's call can pause the whole run. */
  | "sub-agent pause"
  /** Calls to an unknown tool count towards `calls_per_turn`, which then ends the run. */
  | "unknown tool loops"
  /** The adapter identifies the calls of one model response as a batch. */
  | "batches"
  /** The adapter reads the conversation's history. */
  | "earlier messages"
  | "summarization"
  | "result clearing"
  | "provider tools"
  /** The handler receives the same arguments in `block`, `warn` and `off` modes. */
  | "arguments in every mode"
  /** The framework has a per-run context object that can name the user. */
  | "context user";

export interface AdapterDriver {
  name: string;
  /** Sets up and runs the real framework with a scripted model. Rejects on a set-up error. */
  run(scenario: Scenario): Promise<Transcript>;
  /** Each unsupported capability, with the reason. */
  without?: Partial<Record<Capability, string>>;
}

export interface GuardSetup {
  policy: Policy;
  /** For the caller's process. */
  hooks: GuardHooks;
  /** For the process that enforces the policy. */
  store: Store;
}

export interface GuardUnderTest {
  guard: Guard;
  admin: Admin;
  /** Called when the test ends, after the guard is closed. */
  close?(): Promise<void>;
}

/** Creates the guard under test: a local one by default, or one behind a gateway. */
export type GuardFactory = (setup: GuardSetup) => GuardUnderTest | Promise<GuardUnderTest>;
