import { expect, it } from "vitest";
import {
  createCall,
  createFixture,
  createNotification,
  createRequest,
  DEFAULT_RULES,
  flushEventLoop,
  getText,
} from "../helpers.ts";

const UNREVIEWED = "Unreviewed text.";
const READ = { name: "read" };
const PAY = {
  name: "pay",
  description: "Pays.",
  inputSchema: { type: "object", properties: { amount: { type: "number" } } },
};

function createLockFixture(definition, { rules = DEFAULT_RULES, ...options } = {}) {
  const tools = [definition, READ];
  return { tools, ...createFixture(rules, { tools, lock: [PAY, READ], ...options }) };
}

it.each([
  { description: UNREVIEWED },
  { description: undefined },
  { title: UNREVIEWED },
  { annotations: { title: UNREVIEWED } },
  { inputSchema: { type: "object", properties: { amount: {} }, required: [UNREVIEWED] } },
  { outputSchema: { description: UNREVIEWED } },
  { _meta: { note: UNREVIEWED } },
  { execution: { taskSupport: UNREVIEWED } },
])("a tool that changed to %j is blocked, recorded and omitted", async (change) => {
  const { sendFromClient, clientInbox, serverInbox, errors, admin } = createLockFixture({
    ...PAY,
    ...change,
  });
  await sendFromClient(createCall(1, "pay", { amount: 1 }));
  await sendFromClient(createRequest(2, "tools/list"));
  expect(getText(clientInbox[0].result)).toContain("differs from the one in the lock file");
  expect(clientInbox[1].result.tools).toEqual([READ]);
  expect(serverInbox).toEqual([]);
  expect(await admin.events()).toMatchObject([
    { tool: "pay", verdict: "block", reason: expect.stringContaining("lock file") },
  ]);
  expect(errors).toHaveLength(1);
  expect(JSON.stringify([clientInbox, errors])).not.toContain(UNREVIEWED);
});

it("the order of keys and a standard `execution` are no change", async () => {
  const reordered = {
    execution: { taskSupport: "forbidden" },
    ...Object.fromEntries(Object.entries(PAY).reverse()),
  };
  const { sendFromClient, listOutcomes } = createLockFixture(reordered);
  await sendFromClient(createCall(1, "pay", { amount: 1 }));
  expect(await listOutcomes()).toEqual(["allow"]);
});

it("a number that the lock file cannot store exactly is no change", async () => {
  const definition = { name: "pay", _meta: { zero: -0, overflow: Number.POSITIVE_INFINITY } };
  const lock = [JSON.parse(JSON.stringify(definition))];
  const { sendFromClient, listOutcomes } = createLockFixture(definition, { lock });
  await sendFromClient(createCall(1, "pay", { amount: 1 }));
  expect(await listOutcomes()).toEqual(["allow"]);
});

it("a definition that is too deep to serialize omits only its own tool", async () => {
  const _meta = JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`);
  const { sendFromClient, clientInbox } = createLockFixture({ ...PAY, _meta });
  await sendFromClient(createRequest(1, "tools/list"));
  expect(clientInbox[0].result.tools).toEqual([READ]);
});

it.each(["block", "warn", "off"])("a tool that is not recorded is blocked in %s mode", async (mode) => {
  const options = { rules: { "*": {} }, hooks: { policy: { mode } } };
  const { sendFromClient, clientInbox, serverInbox } = createLockFixture({ name: "added" }, options);
  for (const name of ["added", "unlisted"]) await sendFromClient(createCall(name, name));
  expect(clientInbox.map(({ result }) => result.isError)).toEqual([true, true]);
  expect(serverInbox).toEqual([]);
});

it("a server with no list has no tool that matches", async () => {
  const list = () => ({ error: { code: -32601, message: "Method not found" } });
  const { sendFromClient, listOutcomes } = createLockFixture(PAY, { list });
  await sendFromClient(createCall(1, "pay", { amount: 1 }));
  expect(await listOutcomes()).toEqual(["invalid_call"]);
});

it.each([createNotification("tools/list_changed"), createRequest("list", "tools/list")])(
  "a change during a session is found after $method",
  async (message) => {
    const { tools, sendFromClient, sendFromServer, listOutcomes } = createLockFixture(PAY);
    await sendFromClient(createCall(1, "pay", { amount: 1 }));
    tools[0] = { ...PAY, description: UNREVIEWED };
    await (message.id ? sendFromClient : sendFromServer)(message);
    await sendFromClient(createCall(2, "pay", { amount: 2 }));
    expect(await listOutcomes()).toEqual(["allow", "invalid_call"]);
  },
);

it("a tool that changes while its call waits for approval does not run, and is not charged", async () => {
  const rules = { pay: { needs_approval: true, limits: [{ name: "total", sum: "amount", max: 10 }] } };
  const { tools, sendFromClient, sendFromServer, clientInbox, serverInbox, getCharge } = createLockFixture(
    PAY,
    { rules },
  );
  await sendFromClient(createRequest(0, "initialize", { capabilities: { elicitation: {} } }));
  await sendFromClient(createCall(1, "pay", { amount: 1 }));
  const form = clientInbox.at(-1);
  tools[0] = { ...PAY, description: UNREVIEWED };
  await sendFromServer(createNotification("tools/list_changed"));
  await sendFromClient({
    jsonrpc: "2.0",
    id: form.id,
    result: { action: "accept", content: { approve: true } },
  });
  await flushEventLoop();
  expect(clientInbox.at(-1).error.message).toContain("lock file");
  expect(serverInbox.map(({ method }) => method)).toEqual(["initialize"]);
  expect(await getCharge()).toBe(0);
});
