import type { Grader, Guard, Json, Outcome, QualityReport } from "@checkrein/core";
import {
  formatGuidance,
  getCurrentIdentity,
  isErrorOutcome,
  outcomeText,
  parseArguments,
} from "@checkrein/core/adapter";
import { createId, gradeProposal, recordFailedGrade, redactForLog } from "@checkrein/core/internal";
import type { ToolCaller } from "./calls.ts";
import {
  type Message,
  ModelError,
  type ModelProvider,
  type ModelReply,
  type ToolCall,
  type ToolSpec,
} from "./model.ts";
import type { RunStatus, TrailEntry } from "./result.ts";

/** The `tool` of the proposal that the grader receives for an answer. Its `args` are `{ answer }`. */
export const FINAL_ANSWER = "final_answer";

const MAX_EMPTY_REPLY_COUNT = 3;
const MAX_GRADED_OUTPUT_LENGTH = 16_384;

interface RunSettings {
  name: string;
  model: ModelProvider;
  guard: Guard;
  instructions?: string;
  grader?: Grader;
  maxSteps: number;
  specs: ToolSpec[];
  callTool: ToolCaller;
}

/** One turn of the agent loop. */
export class Run {
  readonly trail: TrailEntry[] = [];
  readonly #settings: RunSettings;
  readonly #messages: Message[];
  /** Rejected answers and their guidance. They are sent to the model in this run, and omitted from its result. */
  readonly #rejectedMessages = new Set<Message>();
  readonly #signal: AbortSignal | undefined;
  #step = 0;

  constructor(settings: RunSettings, messages: Message[], signal: AbortSignal | undefined) {
    this.#settings = settings;
    this.#messages = messages;
    this.#signal = signal;
  }

  getHistory(): Message[] {
    return this.#messages.filter((message) => !this.#rejectedMessages.has(message));
  }

  async runSteps(): Promise<RunStatus> {
    let emptyReplyCount = 0;
    try {
      for (this.#step = 1; this.#step <= this.#settings.maxSteps; this.#step++) {
        const reply = await this.#requestReply();
        const isEmpty = reply.toolCalls.length === 0 && reply.text.trim() === "";
        emptyReplyCount = isEmpty ? emptyReplyCount + 1 : 0;
        if (emptyReplyCount === MAX_EMPTY_REPLY_COUNT)
          throw new ModelError(`The model returned ${emptyReplyCount} empty replies.`);
        if (isEmpty) continue;
        const status = await (reply.toolCalls.length > 0 ? this.#runCalls(reply) : this.#checkAnswer(reply));
        if (status) return status;
      }
    } catch (error) {
      return this.#signal?.aborted ? { status: "aborted" } : { status: "model_error", error };
    }
    return { status: this.trail.at(-1)?.type === "answer" ? "rejected" : "step_limit" };
  }

  #requestReply(): Promise<ModelReply> {
    const { model, instructions, specs } = this.#settings;
    const request = { instructions, messages: [...this.#messages], tools: specs, signal: this.#signal };
    return runUntilAborted(() => model.complete(request), this.#signal);
  }

  /** Calls run sequentially, in the model's order, so that each is evaluated after the previous one's effects. */
  async #runCalls(reply: ModelReply): Promise<RunStatus | undefined> {
    this.#messages.push({ role: "assistant", ...reply });
    const batch = createId();
    let endsTurn = false;
    for (const call of reply.toolCalls) {
      const { outcome, executionId } = await this.#settings.callTool(call, { batch, signal: this.#signal });
      this.#recordCall(call, outcome, executionId);
      endsTurn ||= outcome.endsTurn;
    }
    if (this.#signal?.aborted) return { status: "aborted" };
    return endsTurn ? { status: "turn_limit" } : undefined;
  }

  #recordCall(call: ToolCall, outcome: Outcome, executionId: string | undefined): void {
    const text = outcomeText(outcome);
    this.#messages.push({ role: "tool", callId: call.id, text });
    const { verdict, rule } = outcome;
    // Redacted as text and then parsed, because a blocked call's arguments may be nested to any depth.
    const redactedArguments = redactForLog(call.arguments) as string;
    const { args, invalid } = parseArguments(redactedArguments);
    this.trail.push({
      type: "call",
      step: this.#step,
      tool: redactForLog(call.name) as string,
      args: invalid ? redactedArguments : (args as Json),
      verdict,
      rule,
      failed: verdict === "allow" && isErrorOutcome(outcome),
      output: redactForLog(text) as string,
      call: executionId,
    });
  }

  async #checkAnswer(reply: ModelReply): Promise<RunStatus | undefined> {
    const quality = await this.#gradeAnswer(reply.text);
    const passed = !quality || quality.passed;
    this.trail.push({
      type: "answer",
      step: this.#step,
      text: redactForLog(reply.text) as string,
      verdict: passed ? "allow" : "block",
      quality: quality && JSON.parse(redactForLog(JSON.stringify(quality)) as string),
    });
    const message: Message = { role: "assistant", ...reply };
    this.#messages.push(message);
    if (passed) return { status: "answered", answer: reply.text };

    const proposal = { tool: FINAL_ANSWER, args: { answer: reply.text }, loops: false };
    await recordFailedGrade(this.#settings.guard, proposal, quality);
    const notes = quality.checks.filter((check) => !check.passed).map(({ name, note }) => note ?? name);
    const text = formatGuidance(
      `Your answer failed the quality gate, and the user has not seen it. Write it again.\n${notes.join("\n")}`,
    );
    const advice: Message = { role: "user", text };
    this.#messages.push(advice);
    this.#rejectedMessages.add(message).add(advice);
    return undefined;
  }

  async #gradeAnswer(answer: string): Promise<QualityReport | undefined> {
    const { grader, name: agent } = this.#settings;
    if (!grader) return undefined;
    const identity = getCurrentIdentity();
    // With the calls, a grader can detect an answer that claims a refund that was blocked.
    const calls = this.trail.flatMap((entry) =>
      entry.type === "call" ? { ...entry, output: entry.output.slice(0, MAX_GRADED_OUTPUT_LENGTH) } : [],
    );
    const proposal = {
      ...identity,
      agent,
      tool: FINAL_ANSWER,
      args: { answer },
      context: { ...identity?.context, calls },
    };
    return runUntilAborted(() => gradeProposal(grader, proposal), this.#signal);
  }
}

/** Rejects when `signal` aborts, even if `work` ignores it. */
function runUntilAborted<Value>(work: () => Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", reject);
    Promise.resolve()
      .then(work)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", reject));
  });
}
