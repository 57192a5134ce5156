import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const createToolUse = (id, name, input, more = {}) => ({ type: "tool_use", id, name, input, ...more });

/**
 * A Messages API on loopback. For each request, `respond` returns the calls, fields of the whole message, or `{ error }`.
 * If it returns nothing, the model says "Done.".
 */
export async function startMessagesServer(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (new URL(request.url, "http://x").pathname !== "/v1/messages") return response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    const scripted = respond(body) ?? { content: [{ type: "text", text: "Done." }] };
    if (scripted.error) {
      return response
        .writeHead(400, { "content-type": "application/json" })
        .end(JSON.stringify({ type: "error", ...scripted }));
    }
    const fields = Array.isArray(scripted) ? { content: scripted } : scripted;
    const message = {
      id: `msg_${requests.length}_${server.address().port}`,
      type: "message",
      role: "assistant",
      model: body.model,
      stop_reason: fields.content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn",
      usage: { input_tokens: 1, output_tokens: 1 },
      ...fields,
    };
    response.writeHead(200, { "content-type": body.stream ? "text/event-stream" : "application/json" });
    if (!body.stream) return response.end(JSON.stringify(message));
    for (const event of toStreamEvents(message))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function* toStreamEvents({ content, stop_reason, context_management, ...message }) {
  yield { type: "message_start", message: { ...message, content: [], stop_reason: null } };
  for (const [index, block] of content.entries()) {
    const [empty, delta] = {
      text: [{ text: "" }, { type: "text_delta", text: block.text }],
      compaction: [{ content: null }, { type: "compaction_delta", content: block.content }],
      tool_use: [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }],
    }[block.type];
    yield { type: "content_block_start", index, content_block: { ...block, ...empty } };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  yield { type: "message_delta", delta: { stop_reason }, usage: message.usage, context_management };
  yield { type: "message_stop" };
}

/** Responds with each step in order. */
export function respondInOrder(steps) {
  let next = 0;
  return () => steps[next++];
}

/** The `tool_result` blocks for one call in a request. */
export function findToolResults(request, id) {
  return request.messages.flatMap(({ content }) => content).filter((block) => block.tool_use_id === id);
}

export function getResultText({ content }) {
  return typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
}

/** The conformance suite's steps as `tool_use` blocks. */
export function toToolUses(steps, prefix = "") {
  let count = 0;
  return steps.map((step) =>
    step.map(({ tool, args }) => createToolUse(`toolu_${count++}`, prefix + tool, args)),
  );
}
