import Anthropic from "@anthropic-ai/sdk";
import { onTestFinished } from "vitest";
import { findToolResults, respondInOrder, startMessagesServer } from "./messages-server.ts";

export const IMAGE = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
export const PARAMS = { model: "scripted", max_tokens: 100, messages: [{ role: "user", content: "Go on." }] };

export async function createScriptedClient(responses) {
  const server = await startMessagesServer(respondInOrder(responses));
  onTestFinished(server.close);
  const { requests } = server;
  return {
    client: new Anthropic({ apiKey: "dummy", authToken: null, baseURL: server.url, maxRetries: 0 }),
    requests,
    results: (id) => findToolResults(requests.at(-1), id),
  };
}

export async function runRunner(tools, responses, more) {
  const model = await createScriptedClient(responses);
  await model.client.beta.messages.toolRunner({ ...PARAMS, tools, thread: false, ...more }).runUntilDone();
  return model;
}
