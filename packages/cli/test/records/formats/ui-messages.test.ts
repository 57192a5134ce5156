import { convertToModelMessages, isStepCount, readUIMessageStream, streamText, tool } from "ai";
import { convertArrayToReadableStream, MockLanguageModelV4 } from "ai/test";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { readCalls, replayVerdicts } from "../../helpers/formats.ts";

async function recordMessages() {
  const names = ["get", "pay", "pay", "pay"];
  const model = new MockLanguageModelV4({
    doStream: async () => ({
      stream: convertArrayToReadableStream([
        { type: "tool-call", toolName: names.shift(), toolCallId: `c${names.length}`, input: '{"id":"A"}' },
        {
          type: "finish",
          finishReason: { unified: "tool-calls" },
          usage: { inputTokens: {}, outputTokens: {} },
        },
      ]),
    }),
  });
  const orderTool = tool({ inputSchema: z.object({ id: z.string() }), execute: () => ({ total: 10 }) });
  const result = streamText({
    model,
    prompt: "Pay A.",
    tools: { get: orderTool, pay: orderTool },
    stopWhen: isStepCount(4),
  });
  const messages = [{ role: "user", parts: [{ type: "text", text: "Pay A." }] }];
  for await (const message of readUIMessageStream({ stream: result.toUIMessageStream() }))
    messages[1] = message;
  return messages;
}

describe("AI SDK messages", () => {
  it("store facts, and charge each call that ran", async () => {
    const messages = await recordMessages();
    expect(await replayVerdicts([{ messages }])).toEqual([
      "get allow",
      "pay allow",
      "pay block limits",
      "pay block limits",
    ]);
    expect(readCalls([{ messages }])[0].input).toBe("Pay A.");
  });

  it("do not charge a denied call, as UI messages or as model messages", async () => {
    const messages = await recordMessages();
    const payment = messages[1].parts.find(({ type }) => type === "tool-pay");
    Object.assign(payment, {
      state: "output-denied",
      output: undefined,
      approval: { id: "a", approved: false },
    });
    const modelMessages = await convertToModelMessages(messages);
    const results = modelMessages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool-result");
    results[1].output = { type: "execution-denied", reason: "No." };
    for (const list of [messages, modelMessages])
      expect(await replayVerdicts([{ messages: list }])).toEqual([
        "get allow",
        "pay allow",
        "pay allow",
        "pay block limits",
      ]);
  });

  it("are rejected for an unknown part", () => {
    expect(() => readCalls([{ role: "assistant", parts: [{ functionCall: { name: "pay" } }] }])).toThrow(
      "may be a tool call",
    );
  });
});
