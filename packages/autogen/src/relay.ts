import { type Guard, type Identity, RequestError } from "@checkrein/core";
import { deriveKey, requireAcknowledged, selectUserMessages } from "@checkrein/core/adapter";
import { createId, pickIdentity } from "@checkrein/core/internal";
import {
  getUnsupportedKind,
  hasItemsWithKey,
  hasUserSource,
  isAgentMessage,
  isContainer,
  type Message,
  readOptionalRecords,
  readRecords,
  type ToolCall,
  type ToolResult,
} from "./messages.ts";
import { REPETITION_NOTICE, ValueRedactor } from "./model-text.ts";
import { type MatchedRequest, RequestTracker } from "./requests.ts";
import { type CheckedResult, checkResult, findCheckedResults, toToolResults } from "./results.ts";

export interface GovernOptions extends Identity {
  /** Guards for the team's agents, by `source`, such as `{ billing: guard.forAgent("billing") }`. */
  agents?: Record<string, Guard>;
  /** What may pass unchecked: `model_text`, `CodeExecutionEvent` or `tool_responses`. */
  acknowledge?: readonly string[];
}

interface Location {
  /** The agent of the nearest enclosing message. */
  source: string;
  depth: number;
  /** Inside an agent's message, where a model may have written anything, `source: "user"` included. */
  isEmbedded?: boolean;
  /** Inside an array of earlier messages: how often each step has occurred in it. */
  occurrences?: Map<string, number>;
}

const MAX_DEPTH = 64;
/** The arrays in which a `TaskResult` and a `Response` repeat the streamed messages. */
const HISTORY_KEYS = ["messages", "inner_messages"];

/** Checks the messages of one conversation, in order. A step is the results of one tool request. */
export class Relay {
  readonly #guard: Guard;
  readonly #options: GovernOptions;
  readonly #requests = new RequestTracker();
  readonly #redactor = new ValueRedactor();
  /** By agent: the step that its summary or handoff will repeat. */
  readonly #latestSteps = new Map<string, CheckedResult[]>();
  /** The run's steps by digest, so that none is evaluated and charged twice. */
  readonly #stepsByDigest = new Map<string, CheckedResult[][]>();
  /** The turn in which a result was last withheld. */
  #withheldTurnId: string | undefined;

  constructor(guard: Guard, options: GovernOptions) {
    this.#guard = guard;
    this.#options = options;
  }

  checkMessage(message: object): Promise<unknown> {
    return this.#visit(message, { source: "", depth: 0 });
  }

  /** Finds messages at any depth, because servers wrap them in their own envelopes. */
  async #visit(value: unknown, parent: Location): Promise<unknown> {
    if (!isContainer(value)) return value;
    if (parent.depth > MAX_DEPTH)
      throw new RequestError("invalid", `A message is nested past ${MAX_DEPTH} levels.`);
    const location = { ...parent, depth: parent.depth + 1 };
    if (Array.isArray(value)) {
      const items = [];
      for (const item of value) items.push(await this.#visit(item, location));
      return items;
    }
    const { type, source, content } = value;
    if (typeof source === "string") location.source = source;
    if (!location.isEmbedded) this.#requireSupported(value);

    if (type === "ToolCallSummaryMessage") return this.#checkSummary(value, location);
    if (type === "ToolCallExecutionEvent" || hasItemsWithKey(content, "call_id")) {
      const results = readRecords(value, "content");
      const latestStep = type === "FunctionExecutionResultMessage" && this.#latestSteps.get(location.source);
      const repeated = latestStep && findCheckedResults(latestStep, results);
      return { ...value, content: toToolResults(repeated || (await this.#checkStep(results, location))) };
    }
    // If this step's results are not relayed, its summary must not pass on an earlier step's verdicts.
    if (type === "ToolCallRequestEvent") this.#latestSteps.delete(location.source);
    if (type === "ToolCallRequestEvent" || hasItemsWithKey(content, "arguments")) {
      const calls = readRecords(value, "content");
      // A handoff's context repeats a request. It must not stay pending when its results are repeated too.
      if (!location.isEmbedded || !this.#latestSteps.has(location.source))
        this.#requests.addRequest(location.source, calls);
      return { ...value, ...this.#filterModelText(value, "thought"), content: this.#redactCalls(calls) };
    }
    if (!location.isEmbedded && hasUserSource(value) && this.#requests.addUserMessage(content))
      return { ...value };
    return this.#visitFields(value, location);
  }

  async #visitFields(message: Message, location: Location): Promise<Message> {
    const copy = { ...message };
    const isFromAgent = isAgentMessage(message);
    const inner = { ...location, isEmbedded: location.isEmbedded || isFromAgent };
    // A `Response`'s last message summarizes its inner messages, so those are visited first.
    for (const key of HISTORY_KEYS) {
      if (key in message) copy[key] = await this.#visit(message[key], { ...inner, occurrences: new Map() });
    }
    for (const [key, field] of Object.entries(message)) {
      if (isContainer(field) && !HISTORY_KEYS.includes(key)) copy[key] = await this.#visit(field, inner);
    }
    if (isFromAgent) Object.assign(copy, this.#filterModelText(copy, "content"));
    if (message.type === "HandoffMessage") {
      const handoff = this.#latestSteps
        .get(location.source)
        ?.find(({ raw }) => raw.content === message.content);
      copy.content = handoff?.replacement?.content ?? copy.content;
    }
    if (!location.isEmbedded && "stop_reason" in message && "messages" in message) this.#endRun();
    return copy;
  }

  /** Rebuilds `content` from the checked results, because a custom format may have transformed them. */
  async #checkSummary(message: Message, location: Location): Promise<Message> {
    const results = readOptionalRecords(message, "results");
    const calls = readOptionalRecords(message, "tool_calls");
    let step = this.#latestSteps.get(location.source);
    if (results) step = findCheckedResults(step ?? [], results);
    if (!step) {
      if (calls) this.#requests.addRequest(location.source, calls);
      step = await this.#checkStep(results ?? [{ content: message.content }], location);
    }
    this.#latestSteps.delete(location.source);
    const copy = { ...message, ...(calls && { tool_calls: this.#redactCalls(calls) }) };
    if (!step.some(({ replacement }) => replacement))
      return { ...copy, content: this.#redactor.redact(message.content) };
    const checked = toToolResults(step);
    const content = checked.map((result) => result.content).join("\n");
    return { ...copy, content, ...(results && { results: checked }) };
  }

  async #checkStep(results: ToolResult[], { source, occurrences }: Location): Promise<CheckedResult[]> {
    const request = this.#requests.takeRequest(source, results);
    const digest = deriveKey(
      source,
      results.map(({ call_id, content }) => [call_id, content]),
    );
    const earlierSteps = this.#stepsByDigest.get(digest) ?? [];
    const index = occurrences ? (occurrences.get(digest) ?? 0) : earlierSteps.length;
    occurrences?.set(digest, index + 1);
    let step = earlierSteps[index];
    if (!step) {
      step = await this.#evaluateStep(source, request, results);
      this.#stepsByDigest.set(digest, [...earlierSteps, step]);
    }
    this.#latestSteps.set(source, step);
    if (!this.#options.acknowledge?.includes("model_text")) this.#trackRemovedContent(step);
    return step;
  }

  /** Sequential, so that a limit always blocks the same calls. */
  async #evaluateStep(
    source: string,
    request: MatchedRequest,
    results: ToolResult[],
  ): Promise<CheckedResult[]> {
    const { agents = {}, turn = request.turn.id, input = request.turn.input } = this.#options;
    const guard = (Object.hasOwn(agents, source) && agents[source]) || this.#guard;
    const userMessages = selectUserMessages(request.turn.userMessages, this.#options);
    const context = {
      identity: { ...pickIdentity(this.#options), turn, input, userMessages },
      batch: createId(),
    };
    const step: CheckedResult[] = [];
    for (const [index, result] of results.entries()) {
      const checked = await checkResult(guard, request.calls[index], result, context);
      // An `AgentTool` returns its agent's messages, with the raw results in them.
      const checkedContent = checked.replacement?.content ?? result.content;
      const isWithheld = request.enclosesWithheld && !checked.replacement?.is_error;
      const content = isWithheld ? REPETITION_NOTICE : this.#redactor.redact(checkedContent);
      if (content !== checkedContent)
        checked.replacement = { ...checked.replacement, content: content as string };
      step.push(checked);
    }
    return step;
  }

  #trackRemovedContent(step: CheckedResult[]): void {
    for (const { removed } of step) {
      if (removed !== "content" && this.#redactor.addValues(removed)) continue;
      this.#withheldTurnId = this.#requests.getTurnId();
      this.#requests.reportWithheldResult();
    }
  }

  /** Returns the replacement for `message[key]`, which a model may have written. */
  #filterModelText(message: Message, key: string): Message {
    if (!message[key]) return {};
    const isWithheld = this.#withheldTurnId === this.#requests.getTurnId();
    // A value may be split between chunks. The complete message follows them.
    const isChunk = message.type === "ModelClientStreamingChunkEvent";
    if (isChunk && (isWithheld || !this.#redactor.isEmpty)) return { [key]: "" };
    return { [key]: isWithheld ? REPETITION_NOTICE : this.#redactor.redact(message[key]) };
  }

  #redactCalls(calls: ToolCall[]): ToolCall[] {
    return calls.map((call) => ({ ...call, arguments: this.#redactor.redact(call.arguments) }));
  }

  #requireSupported(message: Message): void {
    const kind = getUnsupportedKind(message);
    if (!kind || !this.#guard.describe({ name: kind }).enforced) return;
    const problem = `The relay cannot check the tool output in a message with ${kind}.`;
    requireAcknowledged(kind, problem, this.#options.acknowledge);
  }

  #endRun(): void {
    this.#requests.startTurn();
    this.#latestSteps.clear();
    this.#stepsByDigest.clear();
  }
}
