import { createId, getErrorMessage, redactForLog } from "@checkrein/core/internal";
import type { ClientOptions, OpenAI } from "openai";
import * as z from "zod";
import { type Message, ModelError, type ModelProvider, type ModelReply } from "./model.ts";

/**
 * The finish reasons of a complete response, across compatible servers. Any other value, or none, means
 * that generation was interrupted: `length`, `content_filter`, DeepSeek's `insufficient_system_resource`.
 */
const COMPLETE_FINISH_REASONS = new Set([
  "stop",
  "tool_calls",
  "eos",
  "eos_token",
  "end_turn",
  "stop_sequence",
  "tool_use",
]);

// Compatible servers differ: some omit a call's id, or send its arguments as an object.
const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    reasoning_content: z.string().nullish(),
    tool_calls: z
      .array(
        z.object({
          id: z.string().nullish(),
          function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
        }),
      )
      .nullish(),
  }),
});
const completionSchema = z.object({ choices: z.array(choiceSchema) });

/** A model behind OpenAI's Chat Completions API. The client retries rate limits and server errors. */
export function createChatCompletionsModel(
  model: string,
  options: ClientOptions & { apiKey: string },
): ModelProvider {
  let client: OpenAI | undefined;
  return {
    async complete({ instructions, messages, tools, signal }) {
      client ??= new (await import("openai")).OpenAI(options);
      const system = instructions ? [{ role: "system" as const, content: instructions }] : [];
      const request: OpenAI.ChatCompletionCreateParamsNonStreaming = {
        model,
        messages: [...system, ...messages.map(toChatMessage)],
        tools: tools.length > 0 ? tools.map((spec) => ({ type: "function", function: spec })) : undefined,
      };
      const completion = await client.chat.completions.create(request, { signal }).catch((error: unknown) => {
        // Servers quote a key that they reject, so the original error is not attached as `cause`.
        const reason = redactForLog(getErrorMessage(error).replaceAll(options.apiKey, "[redacted]"));
        throw new ModelError(`The request to ${model} failed: ${reason}`);
      });
      return readCompletion(completion, model);
    },
  };
}

function toChatMessage(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.text };
  const calls = message.toolCalls.map(({ id, ...call }) => ({
    id,
    type: "function" as const,
    function: call,
  }));
  return {
    role: "assistant",
    content: message.text,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(message.reasoning !== undefined && { reasoning_content: message.reasoning }),
  };
}

function readCompletion(completion: unknown, model: string): ModelReply {
  const choices = completionSchema.safeParse(completion).data?.choices;
  if (!choices) throw new ModelError(`The response from ${model} is not a chat completion. Check the URL.`);
  if (!choices[0]) return { text: "", toolCalls: [] };
  const { message, finish_reason } = choices[0];
  if (!COMPLETE_FINISH_REASONS.has(finish_reason?.toLowerCase() ?? "")) {
    const reason = JSON.stringify(finish_reason ?? null);
    throw new ModelError(
      `The response from ${model} was cut short (finish_reason ${reason}), so none of it was used.`,
    );
  }
  const toolCalls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: args } }) => ({
    id: id || createId(),
    name,
    arguments: typeof args === "string" ? args : JSON.stringify(args ?? {}),
  }));
  return {
    text: message.content || message.refusal || "",
    toolCalls,
    reasoning: message.reasoning_content ?? undefined,
  };
}
