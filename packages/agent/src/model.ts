import { CheckreinError, type ModelJudgeOptions } from "@checkrein/core";

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may not be valid. */
  arguments: string;
}

export interface ModelReply {
  text: string;
  toolCalls: ToolCall[];
  /** Some providers need a model's reasoning sent back with its tool calls. */
  reasoning?: string;
}

export type Message =
  | { role: "user"; text: string }
  | ({ role: "assistant" } & ModelReply)
  | { role: "tool"; callId: string; text: string };

export interface ModelRequest {
  instructions?: string;
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  signal?: AbortSignal;
}

/** The interface between the agent loop and a model. */
export interface ModelProvider {
  complete(request: ModelRequest): Promise<ModelReply>;
}

/** The model returned no usable response. The message contains no API key. */
export class ModelError extends CheckreinError {
  static override readonly kind = "ModelError";
}

/** Adapts a provider to the `complete` option of `modelJudge`. */
export function completionOf(model: ModelProvider): ModelJudgeOptions["complete"] {
  return async ({ system, user, signal }) => {
    const messages: Message[] = [{ role: "user", text: user }];
    return (await model.complete({ instructions: system, messages, tools: [], signal })).text;
  };
}
