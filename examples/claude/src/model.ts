import type Anthropic from "@anthropic-ai/sdk";
import { REQUESTS } from "example-support/demo";

/** A mock of the Messages API: it makes the requested call, and then repeats its result as text. */
export const scriptedModel: typeof fetch = async (_url, init) => {
  const { model, messages }: Anthropic.MessageCreateParams = JSON.parse(String(init?.body));
  const last = messages.at(-1)?.content ?? [];
  const content =
    typeof last === "string"
      ? REQUESTS.filter(({ input }) => input === last).map(({ tool, args }) => ({
          type: "tool_use",
          id: "toolu_1",
          name: tool,
          input: args,
        }))
      : last.map((block) => ({ type: "text", text: block.type === "tool_result" ? block.content : "" }));
  const stop_reason = typeof last === "string" ? "tool_use" : "end_turn";
  return Response.json({ id: "msg_1", type: "message", role: "assistant", model, content, stop_reason });
};
