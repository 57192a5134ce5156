import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { ModelError, SetupError, selectModel } from "../src/index.ts";
import { createFixture } from "./fixture.ts";

afterEach(() => vi.unstubAllEnvs());

const createCompletion = (message, finish_reason = "stop") => ({
  body: { choices: [{ finish_reason, message }] },
});
const createToolCompletion = (text, more = {}) =>
  createCompletion(
    {
      content: null,
      tool_calls: [{ id: "c1", type: "function", function: { name: "refund", arguments: text } }],
      ...more,
    },
    "tool_calls",
  );
const DONE = createCompletion({ content: "Done." });
const LIMITED = { status: 429, body: { error: { message: "Slow down" } } };

/** Sends `replies` in order, and never responds to later requests. */
async function startServer(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const reply = replies[requests.push({ headers: request.headers, body: await json(request) }) - 1];
    if (!reply) return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", "retry-after-ms": "1" });
    response.end(JSON.stringify(reply.body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { url, requests, ...createFixture(selectModel(`${url}#small`), { instructions: "Be brief." }) };
}

test("tool calls and their reasoning are sent back in the next request", async () => {
  const { agent, requests } = await startServer(
    createToolCompletion('{"amount":40}', { reasoning_content: "Hm." }),
    DONE,
  );
  expect((await agent.run("Refund me")).answer).toBe("Done.");
  expect(requests[1].body).toMatchObject({
    model: "small",
    tools: [
      {
        type: "function",
        function: { name: "refund", parameters: { type: "object", required: ["amount"] } },
      },
    ],
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Refund me" },
      {
        role: "assistant",
        reasoning_content: "Hm.",
        tool_calls: [{ id: "c1", function: { arguments: '{"amount":40}' } }],
      },
      { role: "tool", tool_call_id: "c1", content: '{"refunded":40}' },
    ],
  });
});

test("a rate limit is retried, and no tool runs twice", async () => {
  const { agent, execute } = await startServer(createToolCompletion({ amount: 40 }), LIMITED, LIMITED, DONE);
  expect((await agent.run("Refund me")).status).toBe("answered");
  expect(execute).toHaveBeenCalledOnce();
});

test("a persistent rate limit ends the run, with the trail of what ran", async () => {
  const { agent } = await startServer(createToolCompletion('{"amount":40}'), LIMITED, LIMITED, LIMITED);
  const { status, error, trail } = await agent.run("Refund me");
  expect(status).toBe("model_error");
  expect(error).toBeInstanceOf(ModelError);
  expect(error.message).toContain("429 Slow down");
  expect(trail).toMatchObject([{ verdict: "allow" }]);
});

test.each(['{"amount":4', "[40]", "null", "", '{"amount":"40"}'])(
  "the arguments %j are blocked and recorded",
  async (text) => {
    const { agent, execute, admin, requests } = await startServer(createToolCompletion(text), DONE);
    expect((await agent.run("Refund me")).status).toBe("answered");
    expect(execute).not.toHaveBeenCalled();
    expect(await admin.events()).toMatchObject([{ rule: "invalid_call" }]);
    expect(requests[1].body.messages.at(-1).role).toBe("tool");
  },
);

test("an empty response is retried, up to three times in a row", async () => {
  const empty = [createCompletion({ content: null }), { body: { choices: [] } }];
  const { agent } = await startServer(...empty, DONE, ...empty, createCompletion({ content: " " }));
  expect((await agent.run("Hi")).answer).toBe("Done.");
  expect((await agent.run("Hi")).error.message).toContain("3 empty replies");
});

test.each([
  [createCompletion({ content: "Half an ans" }, "length"), "cut short"],
  [{ body: { hello: "world" } }, "not a chat completion"],
  [{ status: 401, body: { error: { message: "Bad key: my-own-key" } } }, "401 Bad key: [redacted]"],
])("an unusable response's error names the cause", async (reply, expectedMessage) => {
  vi.stubEnv("CHECKREIN_MODEL_KEY", "my-own-key");
  expect((await (await startServer(reply)).agent.run("Hi")).error.message).toContain(expectedMessage);
});

const REFUND_CALLS = [{ id: "c1", function: { name: "refund", arguments: '{"amount":40}' } }];

test.each(["insufficient_system_resource", "content_filter", "error", "abort", "model_length", "", null])(
  "finish_reason %j is a model error, for text and for tool calls",
  async (finishReason) => {
    const { agent, execute } = await startServer(
      createCompletion({ content: "Your refund is" }, finishReason),
      createCompletion({ tool_calls: REFUND_CALLS }, finishReason),
    );
    for (const result of [await agent.run("Hi"), await agent.run("Refund me")]) {
      expect(result).toMatchObject({ status: "model_error", trail: [] });
      expect(result.error.message).toContain(`finish_reason ${JSON.stringify(finishReason)}`);
    }
    expect(execute).not.toHaveBeenCalled();
  },
);

test.each(["stop", "STOP", "eos", "eos_token", "end_turn"])(
  "finish_reason %j is complete",
  async (finishReason) => {
    const { agent, execute } = await startServer(
      createCompletion({ tool_calls: REFUND_CALLS }, finishReason),
      createCompletion({ content: "Done." }, finishReason),
    );
    expect((await agent.run("Refund me")).answer).toBe("Done.");
    expect(execute).toHaveBeenCalledOnce();
  },
);

test("an abort cancels the request", async () => {
  const { agent, requests } = await startServer();
  const stop = new AbortController();
  const result = agent.run("Hi", { signal: stop.signal });
  await vi.waitFor(() => expect(requests).toHaveLength(1), 20_000);
  stop.abort();
  expect((await result).status).toBe("aborted");
});

test.each([
  ["openai:m", "OPENAI_API_KEY", "https://api.openai.com/v1"],
  ["azure:m", "AZURE_OPENAI_API_KEY", "https://acme.openai.azure.com/openai/v1"],
  ["deepseek:m", "DEEPSEEK_API_KEY", "https://api.deepseek.com"],
  ["qwen:m", "DASHSCOPE_API_KEY", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"],
])("%s sends %s to %s", async (setting, variable, baseUrl) => {
  const { url, requests } = await startServer(DONE);
  vi.stubEnv("OPENAI_BASE_URL", "");
  vi.stubEnv("OPENAI_API_KEY", "another-key");
  vi.stubEnv("AZURE_OPENAI_ENDPOINT", "https://acme.openai.azure.com/");
  vi.stubEnv(variable, "");
  expect(() => selectModel(setting)).toThrow(variable);
  vi.stubEnv(variable, "the-key");
  const toLoopback = vi.fn((_, init) => fetch(url, init));
  await selectModel(setting, { fetch: toLoopback }).complete({ messages: [], tools: [] });
  expect(String(toLoopback.mock.calls[0][0])).toBe(`${baseUrl}/chat/completions`);
  expect(requests).toMatchObject([{ headers: { authorization: "Bearer the-key" }, body: { model: "m" } }]);
});

test("OpenAI's key and account never go to another host", async () => {
  for (const name of ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"])
    vi.stubEnv(name, "private");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Proxy-Key: private\n Authorization : Bearer private");
  const { agent, requests } = await startServer(DONE);
  expect((await agent.run("Hi")).status).toBe("answered");
  expect(JSON.stringify(requests)).not.toContain("private");
  expect(requests[0].headers.authorization).toBe("Bearer no-key-given");
});

test.each(["", "openai", "acme:m", "http://127.0.0.1/v1", undefined])(
  "the setting %j is an error",
  (setting) => {
    expect(() => selectModel(setting)).toThrow(SetupError);
  },
);
