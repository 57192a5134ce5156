import { completable, inputRequired, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { fetchDefinitions } from "../../../src/proxy/index.ts";
import {
  APPROVED,
  CARD,
  createClient,
  createGovernance,
  createTextResult,
  FRONTS,
  getText,
  INFO,
  REVISIONS,
  serveHttp,
  waitUntil,
} from "../../helpers.ts";

const RULES = {
  web__get_page: { labels: ["untrusted"], redact: ["card_number"] },
  "*__pay": { limits: [{ name: "total", sum: "amount", max: 10 }] },
  bank__get_page: { require: [{ that: '!("untrusted" in labels)', else: "A web page was read." }] },
  "*__get__name": {},
  bank__confirm: { needs_approval: true },
  "*__choose": {},
};

/** Every server has the same tools and prompt, whose results contain its `name`. */
function createNamedServer(name) {
  const server = new McpServer(INFO, { instructions: `Use ${name} with care.` });
  server.registerTool("get_page", {}, async ({ mcpReq }) => {
    const { progressToken } = mcpReq._meta ?? {};
    const params = { progressToken, progress: 1, message: CARD };
    if (progressToken !== undefined) await mcpReq.notify({ method: "notifications/progress", params });
    return createTextResult(`${name}: ${CARD}`);
  });
  server.registerTool("pay", { inputSchema: z.object({ amount: z.number() }) }, () => createTextResult(name));
  for (const tool of ["get__name", "confirm"]) server.registerTool(tool, {}, () => createTextResult(name));
  server.registerTool("choose", {}, ({ mcpReq }) => {
    if (mcpReq.inputResponses) return createTextResult(name);
    const form = inputRequired.elicit({
      message: "Continue?",
      requestedSchema: { type: "object", properties: {} },
    });
    return inputRequired({ inputRequests: { form } });
  });
  const argsSchema = z.object({ topic: completable(z.string(), () => [name]) });
  server.registerPrompt("greet", { argsSchema }, () => ({
    messages: [{ role: "user", content: { type: "text", text: name } }],
  }));
  const read = ({ href }) => ({ contents: [{ uri: href, text: name }] });
  server.registerResource("shared", "notes://shared", {}, read);
  server.registerResource("own", `notes://${name}`, {}, read);
  const template = new ResourceTemplate(`${name}://items/{id}`, {
    list: undefined,
    complete: { id: () => [name] },
  });
  server.registerResource("item", template, {}, read);
  return server;
}

async function connect(front, revision, { isLocked = false } = {}) {
  const governed = createGovernance(RULES);
  const handlers = [];
  const servers = {};
  for (const name of ["web", "bank"])
    servers[name] = { url: await serveHttp(() => createNamedServer(name), handlers) };
  const bank = isLocked ? await fetchDefinitions(servers.bank) : undefined;
  const lock = bank && {
    tools: bank.tools.map((tool) => ({ ...tool, name: `bank__${tool.name}` })),
    instructions: { bank: bank.instructions, web: "Earlier instructions." },
  };
  const client = createClient(revision, { elicitation: {} });
  client.setRequestHandler("elicitation/create", () => APPROVED);
  await FRONTS[front](client, governed.guard, { servers, lock, onError() {} });
  const callTool = async (name, args = {}, options?) =>
    getText(await client.callTool({ name, arguments: args }, options));
  return { ...governed, client, callTool, handlers };
}

describe.each(Object.keys(FRONTS).flatMap((front) => REVISIONS.map((revision) => [front, revision])))(
  "several servers over %s, on %s",
  (front, revision) => {
    it("share one conversation, one budget and the client's approvals", async () => {
      const { client, callTool, admin } = await connect(front, revision);
      expect(await callTool("bank__get_page")).toBe(`bank: ${CARD}`);
      const progress = [];
      const onprogress = ({ message }) => progress.push(message);
      expect(await callTool("web__get_page", {}, { onprogress })).toBe("web: [redacted]");
      expect(progress).toEqual(["[redacted]"]);
      expect(await callTool("bank__get_page")).toContain("A web page was read.");
      expect(await callTool("web__pay", { amount: 6 })).toBe("web");
      expect(await callTool("bank__pay", { amount: 6 })).toContain("did not run");
      expect([await callTool("bank__get__name"), await callTool("bank__confirm")]).toEqual(["bank", "bank"]);
      expect(await callTool("other__pay", { amount: 1 })).toContain("no tool of that name");

      expect((await client.listTools()).tools.map(({ name }) => name).join(" ")).toBe(
        "web__get_page web__pay web__get__name web__choose bank__get_page bank__pay bank__get__name bank__confirm bank__choose",
      );
      expect(client.getInstructions()).toMatch(/web__.*Use web.*bank__.*Use bank/s);
      const events = await admin.events();
      expect(new Set(events.map(({ conversation }) => conversation)).size).toBe(1);
      expect(events.find(({ tool }) => tool === "web__get_page").risk).toBe("low");
    });

    it("each receive the requests for their own prompts and resources", async () => {
      const { client } = await connect(front, revision);
      const readText = async (uri) => (await client.readResource({ uri })).contents[0].text;
      const uris = ["notes://bank", "notes://shared", "bank://items/7", "web://items/7"];
      expect(await Promise.all(uris.map(readText))).toEqual(["bank", "web", "bank", "web"]);
      await expect(readText("other://items/7")).rejects.toThrow("No server has that resource.");
      expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
        "notes://shared",
        "notes://web",
        "notes://bank",
      ]);
      expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual([
        "web__greet",
        "bank__greet",
      ]);
      const prompt = await client.getPrompt({ name: "bank__greet", arguments: { topic: "a" } });
      expect(prompt.messages[0].content.text).toBe("bank");
      for (const [ref, name] of [
        [{ type: "ref/prompt", name: "bank__greet" }, "topic"],
        [{ type: "ref/resource", uri: "bank://items/{id}" }, "id"],
      ])
        expect((await client.complete({ ref, argument: { name, value: "" } })).completion.values).toEqual([
          "bank",
        ]);
    });

    it("match a lock that was recorded without the proxy", async () => {
      const { client, callTool } = await connect(front, revision, { isLocked: true });
      expect(client.getInstructions()).toBe(
        '# Server "bank", whose tools start with bank__\n\nUse bank with care.',
      );
      expect(await callTool("bank__pay", { amount: 1 })).toBe("bank");
      expect(await callTool("web__pay", { amount: 1 })).toContain("not in the lock file");
    });

    it.runIf(revision === "2026-07-28")("complete a call in rounds, and share one subscription", async () => {
      const { client, callTool, handlers } = await connect(front, revision);
      expect(await callTool("bank__choose")).toBe("bank");
      let changeCount = 0;
      client.setNotificationHandler("notifications/tools/list_changed", () => void changeCount++);
      const subscription = await client.listen({ toolsListChanged: true });
      for (const { notify } of handlers) notify.toolsChanged();
      await waitUntil(() => changeCount >= 2);
      await subscription.close();
      expect(changeCount).toBe(2);
    });
  },
);
