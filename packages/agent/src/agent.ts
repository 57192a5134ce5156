import { currentIdempotencyKey, type Grader, type Guard, type Identity, SetupError } from "@checkrein/core";
import { cancelConversationApprovals, getCurrentIdentity, selectUserMessages } from "@checkrein/core/adapter";
import { copyWith, createId, requireGuard, requireKnownOptions } from "@checkrein/core/internal";
import { createToolCaller } from "./calls.ts";
import type { Message, ModelProvider } from "./model.ts";
import type { AgentResult } from "./result.ts";
import { Run } from "./run.ts";
import { describeTools, type Tool } from "./tool.ts";

export interface AgentOptions {
  model: ModelProvider;
  guard: Guard;
  tools?: readonly Tool[];
  instructions?: string;
  /** The maximum number of model requests in one run. 10 by default. */
  maxSteps?: number;
  /** Grades the final answer. The guard's own grader grades tool calls. One function can be both. */
  grader?: Grader;
  /** The `agent` of the proposal that `grader` receives. */
  name?: string;
}

export interface RunOptions extends Omit<Identity, "input"> {
  /** An earlier result's `messages`, to continue its conversation. */
  history?: readonly Message[];
  signal?: AbortSignal;
}

export interface Agent {
  /** Resolves however the run ends, because tools may have run by then. `trail` lists them. */
  run(input: string, options?: RunOptions): Promise<AgentResult>;
}

export function createAgent(options: AgentOptions): Agent {
  requireKnownOptions("createAgent", options, [
    "model",
    "guard",
    "tools",
    "instructions",
    "maxSteps",
    "grader",
    "name",
  ]);
  const { model, guard, tools = [], maxSteps = 10, name = "agent" } = options;
  if (typeof model?.complete !== "function") {
    throw new SetupError('createAgent needs a `model`, such as selectModel("mock").');
  }
  requireGuard(guard);
  if (!Number.isInteger(maxSteps) || maxSteps < 1) {
    throw new SetupError(`Invalid maxSteps ${maxSteps}: expected a positive integer.`);
  }
  const specs = describeTools(tools);
  const settings = { ...options, name, maxSteps, specs, callTool: createToolCaller(tools, guard) };

  return {
    async run(input, { history = [], signal, ...identity } = {}) {
      const enclosing = getCurrentIdentity();
      const turn = identity.turn ?? enclosing?.turn ?? createId();
      // Inside a governed handler this is a sub-agent, and a model wrote `input`.
      const isSubAgent = currentIdempotencyKey() !== undefined;
      const userInput = enclosing?.input ?? (isSubAgent ? undefined : input);
      const run = new Run(settings, [...history, { role: "user", text: input }], signal);
      const userTexts = [...history.flatMap(({ role, text }) => (role === "user" ? text : [])), input];
      const userMessages = selectUserMessages(userTexts, identity);
      const turnIdentity = copyWith(identity, { turn, input: userInput, userMessages });
      const status = await guard.turn(turnIdentity, async () => {
        // An earlier run of the conversation may still be waiting for its approver.
        if (!isSubAgent) await cancelConversationApprovals(guard, {}, { exceptTurn: turn });
        return run.runSteps();
      });
      return { trail: run.trail, messages: run.getHistory(), turn, ...status };
    },
  };
}
