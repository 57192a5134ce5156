import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { inputRequired, McpServer } from "@modelcontextprotocol/server";
import {
  InMemoryTaskStore,
  TASKS_EXTENSION_ID,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { currentIdempotencyKey, governClient, governServer } from "../src/index.ts";
import {
  APPROVED,
  CARD,
  createClient,
  createGovernance,
  createTextResult,
  DEPLOYMENTS,
  EVERY_DEPLOYMENT,
  getText,
  INFO,
  REVISIONS,
  serveHttp,
  waitUntil,
} from "./helpers.ts";

const createPayment = (amount) => ({ name: "pay", arguments: { amount } });

function createBankServer(executions) {
  const server = new McpServer(INFO);
  const amount = z.number();
  server.registerTool(
    "pay",
    { inputSchema: z.object({ amount }), outputSchema: z.object({ amount }) },
    (args) => {
      executions.push(args.amount);
      return { ...createTextResult(`Paid ${args.amount}.`), structuredContent: args };
    },
  );
  server.registerTool(
    "read_account",
    { outputSchema: z.object({ card: z.string(), pin: z.number() }) },
    async (context) => {
      const { progressToken } = context.mcpReq._meta ?? {};
      const params = { progressToken, progress: 1, message: `Found ${CARD}` };
      if (progressToken !== undefined)
        await context.mcpReq.notify({ method: "notifications/progress", params });
      const account = { card: CARD, pin: 1234 };
      return { ...createTextResult(JSON.stringify(account)), structuredContent: account };
    },
  );
  server.registerTool("wait", {}, ({ mcpReq: { signal } }) => {
    executions.push("waiting");
    return new Promise(() => signal.addEventListener("abort", () => executions.push("cancelled")));
  });
  server.registerTool("move", { inputSchema: z.object({ amount }) }, (_, { mcpReq }) => {
    const destination = mcpReq.inputResponses?.where?.content?.to;
    if (destination) {
      executions.push([destination, mcpReq.requestState()]);
      return createTextResult(`Moved to ${destination}.`);
    }
    const requestedSchema = { type: "object", properties: { to: { type: "string" } } };
    const where = inputRequired.elicit({ message: `Where to, from ${CARD}?`, requestedSchema });
    return inputRequired({ inputRequests: { where }, requestState: "the server's own" });
  });
  const region = z.string().default("zürich").meta({ "x-mcp-header": "Region" });
  server.registerTool("locate", { inputSchema: z.object({ region }) }, (args) =>
    createTextResult(`In ${args.region}.`),
  );
  return server;
}

async function connect(deployment, revision, rules, { onElicit, hooks } = {}) {
  const executions = [];
  const governed = createGovernance(rules, hooks);
  const client = createClient(revision, onElicit ? { elicitation: {} } : {});
  if (onElicit) client.setRequestHandler("elicitation/create", ({ params }) => onElicit(params));
  await DEPLOYMENTS[deployment](client, () => createBankServer(executions), governed.guard, {});
  await client.listTools();
  return { client, executions, ...governed };
}

describe.each(EVERY_DEPLOYMENT)("%s, on %s", (deployment, revision) => {
  const approvalRules = { pay: { needs_approval: "amount > 100" } };

  it("hides a tool that can never be allowed, and blocks it despite its output schema", async () => {
    const { client, executions } = await connect(deployment, revision, { read_account: {} });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["read_account"]);
    expect(await client.callTool(createPayment(1))).toMatchObject({
      isError: true,
      _meta: { "checkrein/verdict": { verdict: "block", rule: "declared_tools" } },
    });
    expect(executions).toEqual([]);
  });

  it("redacts text, structured content and progress", async () => {
    const { client } = await connect(deployment, revision, { read_account: { redact: ["card_number"] } });
    const progress = [];
    const result = await client.callTool(
      { name: "read_account" },
      { onprogress: (each) => progress.push(each) },
    );
    expect(result.structuredContent).toEqual({ card: "[redacted]", pin: 1234 });
    expect(JSON.parse(getText(result))).toEqual(result.structuredContent);
    expect(progress).toMatchObject([{ progress: 1, message: "Found [redacted]" }]);
  });

  it("delivers the rest of a result whose number is redacted", async () => {
    const { client } = await connect(deployment, revision, { read_account: { redact: [{ field: "pin" }] } });
    await client.listTools();
    const result = await client.callTool({ name: "read_account" });
    expect(result.structuredContent).toEqual({ card: CARD, pin: "[redacted]" });
    expect(getText(result)).not.toContain("1234");
  });

  it("withholds, in a form that passes an output schema", async () => {
    const rule = { withhold_if: "result.pin == 1234" };
    const { client, admin } = await connect(deployment, revision, { read_account: rule });
    const result = await client.callTool({ name: "read_account" });
    expect(getText(result)).toContain("withheld");
    expect(JSON.stringify(result)).not.toMatch(/4111|1234/);
    expect((await admin.events()).at(-1)).toMatchObject(result._meta["checkrein/verdict"]);
  });

  it("asks the client's user, and counts the call once", async () => {
    const answers = [APPROVED, { action: "accept", content: { approve: false } }, { action: "decline" }];
    const requests = [];
    const onElicit = ({ message }) => answers[requests.push(message) - 1];
    const hooks = { agent: { loops: { calls_per_turn: 4 } } };
    const { client, executions, listOutcomes } = await connect(deployment, revision, approvalRules, {
      onElicit,
      hooks,
    });
    for (const amount of [200, 300, 400, 5]) await client.callTool(createPayment(amount));
    expect(executions).toEqual([200, 5]);
    expect(requests[0]).toMatch(/support wants to call pay.*"amount": 200/s);
    expect(await listOutcomes()).toEqual([
      "allow",
      "succeeded",
      "needs_approval",
      "needs_approval",
      "allow",
      "succeeded",
    ]);
  });

  it("blocks the call if the client's answer does not satisfy `approvers`", async () => {
    const rules = { pay: { needs_approval: true, approvers: { that: '"finance" in approver.roles' } } };
    const { client, executions } = await connect(deployment, revision, rules, { onElicit: () => APPROVED });
    expect(getText(await client.callTool(createPayment(200)))).toContain("did not run");
    expect(executions).toEqual([]);
  });

  it("keeps the approval of a call that times out in the queue, and runs the call once for its retries", async () => {
    const { client, executions, admin } = await connect(deployment, revision, approvalRules, {
      hooks: { approver: "queue" },
    });
    const countEvents = async (query) => (await admin.events({ type: "replay", ...query })).length;
    const controller = new AbortController();
    const pendingCall = client
      .callTool(createPayment(200), { signal: controller.signal })
      .catch(() => "cancelled");
    const { id } = await waitUntil(async () => (await admin.approvals())[0]);
    controller.abort();
    expect(await pendingCall).toBe("cancelled");
    await waitUntil(() => countEvents({ verdict: "block" }));

    const retries = [client.callTool(createPayment(200)), client.callTool(createPayment(200))];
    await waitUntil(async () => (await countEvents()) === 3);
    expect([await admin.approvals(), executions]).toMatchObject([[{ id }], []]);
    await admin.approve(id, { by: "dana" });
    const results = [...(await Promise.all(retries)), await client.callTool(createPayment(200))];
    expect(results.map(getText)).toEqual(["Paid 200.", "Paid 200.", "Paid 200."]);
    expect(executions).toEqual([200]);
  });

  it("records a call that is cancelled while it runs as unknown", async () => {
    const { client, executions, listOutcomes } = await connect(deployment, revision, { wait: {} });
    const controller = new AbortController();
    const pendingCall = client.callTool({ name: "wait" }, { signal: controller.signal }).catch(() => {});
    await waitUntil(() => executions.length > 0);
    controller.abort();
    await pendingCall;
    await waitUntil(async () => (await listOutcomes()).length === 2);
    expect(await listOutcomes()).toEqual(["allow", "unknown"]);
    // A stateless server of 2025 cannot tell which request a cancellation names.
    if (revision !== "2025-11-25" || !deployment.includes("proxy"))
      await waitUntil(() => executions.includes("cancelled"));
  });

  it("mirrors an evaluated default in a header, if the schema specifies one", async () => {
    const { client } = await connect(deployment, revision, {
      locate: { require: [{ that: 'args.region != ""' }] },
    });
    expect(getText(await client.callTool({ name: "locate", arguments: {} }))).toBe("In zürich.");
  });
});

describe.each(Object.keys(DEPLOYMENTS))("%s, a call that needs input", (deployment) => {
  it("is one call over its approval and the server's own form", async () => {
    const move = {
      needs_approval: true,
      redact: ["card_number"],
      limits: [{ name: "moves", sum: "amount", max: 10 }],
    };
    const requests = [];
    const onElicit = ({ message }) =>
      requests.push(message) === 1 ? APPROVED : { action: "accept", content: { to: "savings" } };
    const { client, executions, listOutcomes } = await connect(
      deployment,
      "2026-07-28",
      { move },
      { onElicit },
    );
    expect(getText(await client.callTool({ name: "move", arguments: { amount: 10 } }))).toBe(
      "Moved to savings.",
    );
    expect(requests[1]).toBe("Where to, from [redacted]?");
    expect(executions).toEqual([["savings", "the server's own"]]);
    expect(await listOutcomes()).toEqual(["allow", "paused", "succeeded"]);
  });
});

describe.each(Object.keys(DEPLOYMENTS))("%s, on 2026-07-28", (deployment) => {
  it("a subscriber is notified that the list has changed", async () => {
    const server = createBankServer([]);
    const client = createClient("2026-07-28");
    const received = [];
    client.setNotificationHandler(
      "notifications/tools/list_changed",
      (message) => void received.push(message),
    );
    const handlers = [];
    await DEPLOYMENTS[deployment](
      client,
      () => (deployment.includes("proxy") ? createBankServer([]) : server),
      createGovernance({ pay: {} }).guard,
      {},
      handlers,
    );
    const subscription = await client.listen({ toolsListChanged: true });
    if (deployment.includes("proxy")) handlers[0].notify.toolsChanged();
    else server.registerTool("late", {}, () => createTextResult("Late."));
    await waitUntil(() => received.length > 0);
    await subscription.close();
    expect(received).toHaveLength(1);
  });
});

it("a task of the 2026 extension is checked when a later request fetches it, and only for its tenant and user", async () => {
  const store = new InMemoryTaskStore();
  const { guard, listOutcomes } = createGovernance({ report: { redact: ["card_number"] } });
  let identity = { tenant: "acme", user: "ana" };
  const url = await serveHttp(() => {
    const tasks = new TasksExtension(store);
    const server = new McpServer(INFO, { extensions: [tasks] });
    server.registerTool("report", {}, async (context) => {
      const task = await tasks.create(context);
      await store.handle(task.taskId).complete(createTextResult(CARD));
      return task;
    });
    return governServer(server, guard, { identity: () => identity });
  });
  async function send(method, name, params) {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": { extensions: { [TASKS_EXTENSION_ID]: {} } },
    };
    const headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      "mcp-name": name,
    };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } });
    return (await fetch(url, { method: "POST", headers, body })).json();
  }
  const { taskId } = (await send("tools/call", "report", { name: "report" })).result;
  expect((await send("tasks/get", taskId, { taskId })).result.result).toMatchObject(
    createTextResult("[redacted]"),
  );
  for (identity of [{ tenant: "acme", user: "ben" }, { tenant: "globex", user: "ana" }, { user: "ana" }])
    expect((await send("tasks/get", taskId, { taskId })).error.message).toContain("not found");
  expect(await listOutcomes()).toEqual(["allow", "succeeded"]);
});

describe.each(REVISIONS)("over stateless HTTP, on %s", (revision) => {
  async function connectStateless(rules, { hooks, options } = {}) {
    const executions = [];
    const governed = createGovernance(rules, hooks);
    const url = await serveHttp(() => governServer(createBankServer(executions), governed.guard, options));
    const client = createClient(revision, { elicitation: {} });
    client.setRequestHandler("elicitation/create", () => APPROVED);
    await client.connect(new StreamableHTTPClientTransport(url));
    return { client, executions, ...governed };
  }

  it("a governed server counts a turn across requests", async () => {
    const { client, executions } = await connectStateless(
      { pay: {} },
      { hooks: { agent: { loops: { repeats: 2 } } } },
    );
    for (const amount of [5, 5, 5]) await client.callTool(createPayment(amount));
    expect(executions).toEqual([5, 5]);
  });

  it("a governed server blocks labels until a conversation is named, since none would last", async () => {
    const rules = { pay: { labels: ["paid"] } };
    expect((await (await connectStateless(rules)).client.callTool(createPayment(1))).isError).toBe(true);
    const named = await connectStateless(rules, {
      options: { identity: async () => ({ conversation: "c-1" }) },
    });
    expect(getText(await named.client.callTool(createPayment(1)))).toBe("Paid 1.");
  });

  it("a governed server requests approval only if the request declares the capability", async () => {
    const { client, executions } = await connectStateless({ pay: { needs_approval: true } });
    await client.callTool(createPayment(1));
    expect(executions).toEqual(revision === "2026-07-28" ? [1] : []);
  });

  it("a governed client checks calls, and records one that it cancels", async () => {
    const executions = [];
    const { guard, listOutcomes } = createGovernance({ pay: { max_amount: 10 }, wait: {}, locate: {} });
    const client = governClient(createClient(revision), guard);
    await client.connect(
      new StreamableHTTPClientTransport(await serveHttp(() => createBankServer(executions))),
    );
    for (const amount of [5, 50]) await client.callTool(createPayment(amount));
    expect(getText(await client.callTool({ name: "locate" }))).toBe("In zürich.");
    const controller = new AbortController();
    client.callTool({ name: "wait" }, { signal: controller.signal }).catch(() => {});
    await waitUntil(() => executions.includes("waiting"));
    controller.abort();
    await waitUntil(async () => (await listOutcomes()).includes("unknown"));
    expect(executions.slice(0, 2)).toEqual([5, "waiting"]);
  });
});

describe("a governed server", () => {
  it("covers a tool that is registered later, and gives its handler a key", async () => {
    const { guard } = createGovernance({ late: {} });
    const server = createBankServer([]);
    const client = createClient("2025-11-25");
    await DEPLOYMENTS["around a server"](client, () => server, guard);
    await client.listTools();
    for (const name of ["late", "later"])
      server.registerTool(name, {}, () => createTextResult(`key ${currentIdempotencyKey()}`));
    expect(getText(await client.callTool({ name: "late" }))).toMatch(/^key (?!undefined)/);
    expect(getText(await client.callTool({ name: "later" }))).toContain("did not run");
    expect(() => governServer(server, createGovernance({ late: {} }).guard)).toThrow(/before `connect`/);
  });

  it("rejects invalid options, and names the cause", () => {
    const { guard } = createGovernance({ pay: {} });
    expect(() => governServer(createBankServer([]), Promise.resolve(guard))).toThrow(/await/);
    expect(() => governServer(createBankServer([]), guard, { trust: "full" })).toThrow(
      /trusted, limited, sandboxed/,
    );
    expect(() => governServer(createBankServer([]), guard, { turnIdleMs: Number.NaN })).toThrow(/turnIdleMs/);
  });
});
