import { type Guard, SetupError } from "@checkrein/core";
import { requireKnownOptions } from "@checkrein/core/internal";
import { AIMessage, type BaseMessage, type ToolCall, type ToolMessage } from "@langchain/core/messages";
import { Command, isGraphBubbleUp } from "@langchain/langgraph";
import { cancelAbandonedCalls, insertResults, replaceHistory } from "./abandoned-calls.ts";
import { resolveConfig } from "./compat.ts";
import { createErrorMessage, findLastModelIndex, findTurnLimitError } from "./messages.ts";
import { getRunState } from "./run-state.ts";
import { Governance, type GovernOptions } from "./tools/governance.ts";
import { type AnyTool, isInvocable, trackInvocations } from "./tools/wrap.ts";

type Handler<Request, Response> = (request: Request) => Response | Promise<Response>;

interface ToolRequest {
  toolCall: ToolCall;
  tool: unknown;
  state: { messages: BaseMessage[] };
}

interface ModelRequest {
  messages: BaseMessage[];
  tools: unknown[];
  state: { messages: BaseMessage[] };
}

/** The part of LangChain's `AgentMiddleware` that is used, declared here because `langchain` is optional. */
export interface GovernMiddleware {
  name: string;
  wrapToolCall<Request extends ToolRequest>(
    request: Request,
    handler: Handler<Request, ToolMessage | Command>,
  ): Promise<ToolMessage | Command>;
  wrapModelCall<Request extends ModelRequest>(
    request: Request,
    handler: Handler<Request, AIMessage>,
  ): Promise<AIMessage | Command>;
}

export interface MiddlewareOptions extends Pick<GovernOptions, "identity" | "acknowledge"> {
  /**
   * By default a tool's error goes to the model, as in an agent without middleware. `false` rethrows it,
   * for earlier middleware that retries or formats errors.
   */
  handleToolErrors?: boolean;
}

const TURN_LIMIT_RESPONSE = "I have stopped, as this turn has used all the tool calls that it may make.";

/** Middleware for `createAgent` that checks each call before and after it runs. List it last. */
export function governMiddleware(guard: Guard, options: MiddlewareOptions = {}): GovernMiddleware {
  if ("needsApproval" in options) {
    // Middleware never receives all of an agent's tools, so it could not detect a misspelled name.
    throw new SetupError("Give needsApproval to governTools, and pass those tools to the agent.");
  }
  requireKnownOptions("governMiddleware", options, ["identity", "acknowledge", "handleToolErrors"]);
  const { handleToolErrors = true, ...governOptions } = options;
  const governance = new Governance(guard, governOptions);

  return {
    name: "CheckreinMiddleware",

    async wrapToolCall(request, handler) {
      const { toolCall, tool, state } = request;
      const config = resolveConfig();
      if (!isInvocable(tool)) return governance.blockUnknownCall(toolCall, config, state.messages);

      const invokedNames = new Set<string>();
      let output: ToolMessage | Command;
      try {
        output = await handler({
          ...request,
          tool: trackInvocations(governance.governTool(tool), invokedNames),
        });
      } catch (error) {
        const isToolError =
          invokedNames.size > 0 && !config.signal?.aborted && !(error && isGraphBubbleUp(error));
        if (!isToolError || !handleToolErrors) throw error;
        // Any `wrapToolCall` makes a tool's error fatal. This is LangChain's message for an agent without one.
        return createErrorMessage(toolCall, `${error}\n Please fix your mistakes.`);
      }
      if (invokedNames.size > 0) return output;

      await governance.recordBypass(toolCall, output, await governance.createContext(config, state.messages));
      throw new SetupError(
        `Later middleware returned a result for ${toolCall.name} without the governed tool. List governMiddleware last.`,
      );
    },

    async wrapModelCall(request, handler) {
      // The agent's tools are first visible here, so this is where a set-up error is thrown.
      const tools = governance.governTools(request.tools as AnyTool[]);
      const history = request.state.messages;
      const lastResults = history.slice(findLastModelIndex(history) + 1);
      if (lastResults.at(-1)?.type === "tool" && findTurnLimitError(lastResults))
        return new AIMessage(TURN_LIMIT_RESPONSE);

      const context = await governance.createContext(resolveConfig(), history);
      const results = await cancelAbandonedCalls(governance, tools, context);
      const messages = results.size > 0 ? insertResults(request.messages, results) : request.messages;
      getRunState(context.config).requestMessages = messages;
      const response = await handler({ ...request, messages });
      if (!AIMessage.isInstance(response)) return response;

      // A response without a valid call ends the run, so its malformed calls get their results here.
      const malformed = response.tool_calls?.length ? [] : (response.invalid_tool_calls ?? []);
      if (results.size + malformed.length === 0) return response;
      const blocks = await governance.blockMalformedCalls(malformed, context);
      const repaired = results.size > 0 ? replaceHistory([...insertResults(history, results), response]) : [];
      return new Command({ update: { messages: [...repaired, ...blocks] } });
    },
  };
}
