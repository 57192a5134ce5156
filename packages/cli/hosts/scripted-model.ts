// A model on loopback that speaks each host's streaming API.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** By path: the server-sent events of a response that makes `calls`, or that ends the turn if there are none. */
const FORMATS = {
  "/v1/messages": (calls, id) => {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const blocks = calls.map(({ name, args }, index) => [
      { type: "tool_use", id: `toolu_${id}_${index}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(args) },
    ]);
    if (calls.length === 0)
      blocks.push([
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ]);
    return [
      { type: "message_start", message: { id: `msg_${id}`, role: "assistant", content: [], usage } },
      ...blocks.flatMap(([block, delta], index) => [
        { type: "content_block_start", index, content_block: block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
  "/v1/responses": (calls, id) => {
    const items = calls.map(({ name, namespace, args }, index) => ({
      name,
      namespace,
      call_id: `call_${id}_${index}`,
      ...(typeof args === "string"
        ? { type: "custom_tool_call", input: args }
        : { type: "function_call", arguments: JSON.stringify(args) }),
    }));
    if (calls.length === 0)
      items.push({ type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] });
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: `resp_${id}` } },
    ];
  },
  ":streamGenerateContent": (calls) => {
    const parts = calls.length > 0 ? calls.map((functionCall) => ({ functionCall })) : [{ text: "Done." }];
    return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }];
  },
};

/** Each step is the calls of one response, or a function of the request that returns them. `requests` has the text of everything that the host sent. */
export async function startScriptedModel(steps) {
  const requests = [];
  let stepCount = 0;
  const server = createServer(async (request, response) => {
    requests.push(await text(request));
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const format = Object.entries(FORMATS).find(([suffix]) => pathname.endsWith(suffix))?.[1];
    if (!format) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": "text/event-stream" });
    const step = steps[stepCount++] ?? [];
    const calls = typeof step === "function" ? step(requests.at(-1)) : step;
    for (const event of format(calls, `${server.address().port}_${stepCount}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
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
