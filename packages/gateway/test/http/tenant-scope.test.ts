import { createGuard, definePolicy, memoryStore } from "@checkrein/core";
import { describe, expect, test } from "vitest";
import { createFixture, sendRequest, startWebhookServer, waitUntil } from "../fixture.ts";

const policy = definePolicy({
  version: 1,
  variables: { cap: 'tenant == "globex" ? 731958264 : 500' },
  agents: {
    support: {
      declared_tools: {
        look_up: { read_only: true, redact: ["email"], remember: { as: "orders", key: "args.id" } },
        refund: { needs_approval: true, withhold_if: "result.code == 731958264", failed_if: "result.failed" },
        ship: {
          limits: [{ name: "shipments", by: "tenant", max: "variables.cap" }],
          transition: { workflow: "order", key: "[tenant, args.id]", to: "shipped" },
        },
      },
    },
  },
  workflows: { order: { initial: "open", transitions: { open: ["shipped"] } } },
});

/**
 * Every value of another tenant, of no tenant, or of the policy's text contains one of these. A shorter number
 * would occur by chance in a hash or a timestamp.
 */
const FOREIGN_TEXT = /globex|untenanted|731958264/;

/** Gives each of acme, globex and no tenant a record of every kind. */
async function createTenantFixture(options = {}) {
  const fixture = await createFixture({ policy, ...options });
  async function addRecords(tenant: string | undefined) {
    const name = tenant ?? "untenanted";
    const caller = { tenant, user: `${name}-user`, conversation: "c1" };
    const call = { ...caller, tool: "refund", args: { id: name } };
    const { approval } = await fixture.preCheck(call);
    const unsettled = await fixture.preCheck({
      ...call,
      tool: tenant ? "ship" : "look_up",
      idempotencyKey: "k",
    });
    await fixture.localAdmin.kill({ tenant, user: `${name}-stopped`, by: name });
    const { info } = await fixture.createCaller({
      kind: "viewer",
      name,
      tenants: tenant ? [tenant] : undefined,
    });
    return { tenant, name, call, ids: { approvals: approval.id, unsettled: unsettled.id, keys: info.id } };
  }
  const tenants = ["acme"];
  return {
    ...fixture,
    own: await addRecords("acme"),
    foreign: [await addRecords("globex"), await addRecords(undefined)],
    scopedAdmin: await fixture.createCaller({ kind: "admin", name: "mia", tenants }),
    scopedAgent: await fixture.createCaller({ kind: "agent", agents: ["support"], tenants }),
  };
}

type Records = Awaited<ReturnType<typeof createTenantFixture>>["own"];

/** For each route that a key with tenants can use: the body of a request for the tenant of `records`. */
const SCOPED_REQUESTS: Record<string, (records: Records) => unknown> = {
  preCheck: ({ call }) => call,
  postCheck: ({ call, ids }) => ({ ...call, id: ids.unsettled }),
  preChecks: ({ call }) => call,
  postChecks: ({ call, ids }) => ({ ...call, id: ids.unsettled }),
  observe: ({ call }) => call,
  cancelApprovals: ({ call: { tenant, user } }) => ({
    tenant,
    user,
    conversation: "c1",
    reason: "Moved on.",
  }),
  cancelApproval: () => ({ reason: "No." }),
  pollApprovals: () => ({ ids: [], changes: { after: "0" } }),
  approvedCalls: () => ({ tools: ["refund"] }),
  approve: () => ({}),
  reject: () => ({}),
  retract: () => ({}),
  kill: ({ tenant }) => ({ tenant }),
  resume: ({ tenant, name }) => ({ tenant, user: `${name}-stopped` }),
  settle: () => ({ done: false }),
  workflow: ({ name }) => ({ key: [name, name] }),
  setWorkflow: ({ name }) => ({ key: [name, name], state: "open" }),
  createKey: ({ tenant }) => ({ kind: "admin", name: "eve", tenants: tenant && ["acme", tenant] }),
  revokeKey: () => ({}),
};
const SCOPED_READS = ["approval", "eligibility", "setup", "me"];
const SCOPED_LISTS = [
  "approvals",
  "events",
  "exportEvents",
  "stats",
  "killSwitches",
  "unsettled",
  "budgets",
  "keys",
];

async function listOperations(url: string) {
  const { paths } = (await sendRequest(url, "GET /v1/openapi.json")).body;
  return Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).flatMap((method) => {
      const { operationId, security, description, parameters } = paths[path][method];
      const kinds: string[] = description.match(/agent|viewer|reviewer|admin/g);
      const hasTenantFilter = parameters.some(({ name }) => name === "tenant");
      return security.length === 0
        ? []
        : { operationId, route: `${method.toUpperCase()} ${path}`, kinds, hasTenantFilter };
    }),
  );
}

const getRecordId = (route: string, { ids }: Records): string =>
  ids[route.split("/")[2] as string] ?? "order";

describe("every route of the OpenAPI document", () => {
  test("is denied to a key with tenants, or neither shows nor changes another tenant's records", async () => {
    const { url, store, foreign, createCaller, localAdmin } = await createTenantFixture();
    const operations = await listOperations(url);
    const scopedNames = [...Object.keys(SCOPED_REQUESTS), ...SCOPED_READS, ...SCOPED_LISTS];
    expect(operations.map(({ operationId }) => operationId)).toEqual(expect.arrayContaining(scopedNames));

    for (const kind of ["agent", "viewer", "reviewer", "admin"] as const) {
      const send = await createCaller({
        kind,
        name: "mia",
        agents: kind === "agent" ? ["support"] : [],
        tenants: ["acme"],
      });
      const eventsBefore = await localAdmin.events();
      for (const { operationId, route, hasTenantFilter } of operations.filter(({ kinds }) =>
        kinds.includes(kind),
      )) {
        for (const records of foreign) {
          const id = getRecordId(route, records);
          const body = SCOPED_REQUESTS[operationId]?.(records);
          const { status, text } = await send(route.replace("{id}", id), body);
          const label = `${route} with a ${kind} key, for ${records.name}`;
          expect(text, label).not.toMatch(FOREIGN_TEXT);
          if (!scopedNames.includes(operationId)) expect(status, label).toBe(403);
          else if (route.includes("{id}")) {
            const absent = await send(
              route.replace("{id}", id === "order" ? id : "absent"),
              id === "order" ? { ...(body as object), key: "absent" } : body,
            );
            expect([status, text.replace(id, "ID")], label).toEqual([
              404,
              absent.text.replace(id === "order" ? id : "absent", "ID"),
            ]);
          } else if (operationId.endsWith("Checks")) expect(text, label).toMatch(/^\[0,403,.*\n$/);
          else
            expect(status, label).toBe(
              body && !["approvedCalls", "pollApprovals"].includes(operationId) ? 403 : 200,
            );
          if (hasTenantFilter)
            expect((await send(`${route}?tenant=globex`)).text, label).not.toMatch(/globex|acme/);
        }
      }
      expect(await localAdmin.events()).toEqual(eventsBefore);
    }
    expect(await store.tally({ tenant: "globex" })).not.toEqual([]);
  });

  test("that is not denied shows a key the records of its own tenant", async () => {
    const { url, own, scopedAdmin } = await createTenantFixture();
    for (const { operationId, route } of await listOperations(url)) {
      if (SCOPED_LISTS.includes(operationId) && operationId !== "stats")
        expect((await scopedAdmin(route)).text, route).toContain("acme");
    }
    expect((await scopedAdmin("GET /v1/stats")).body.calls).toBe(1);
    const csv = await scopedAdmin("GET /v1/events/export?format=csv");
    expect([csv.text.includes('"acme"'), FOREIGN_TEXT.test(csv.text)]).toEqual([true, false]);
    for (const [route, body] of [
      [`POST /v1/approvals/${own.ids.approvals}/approve`, {}],
      [`POST /v1/approvals/${own.ids.approvals}/retract`, {}],
      [`POST /v1/approvals/${own.ids.approvals}/reject`, {}],
      [`POST /v1/unsettled/${own.ids.unsettled}/settle`, { done: true }],
      ["POST /v1/workflows/order/set", { key: ["acme", "acme"], state: "open" }],
      ["POST /v1/kill", { tenant: "acme", tool: "refund" }],
      ["POST /v1/resume", { tenant: "acme", tool: "refund" }],
      ["POST /v1/keys", { kind: "viewer", name: "vic", tenants: ["acme"] }],
      [`POST /v1/keys/${own.ids.keys}/revoke`, {}],
    ] as const)
      expect((await scopedAdmin(route, body)).status, route).toBe(200);
  });
});

test("an agent key with tenants acts and polls only for them", async () => {
  const { own, foreign, scopedAgent } = await createTenantFixture();
  expect((await scopedAgent("POST /v1/pre-check", own.call)).body.verdict).toBe("ask");
  for (const tenant of [null, "", "Acme", "acme "])
    expect((await scopedAgent("POST /v1/pre-check", { ...own.call, tenant })).status).toBe(403);
  const statuses = [own, ...foreign].map(
    async ({ ids }) => (await scopedAgent(`GET /v1/approvals/${ids.approvals}?abridged=true`)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 404, 404]);
});

test("identical deferred calls of two tenants are separate, and a worker's key lists only its tenant's", async () => {
  const { own, preCheck, localAdmin, scopedAgent } = await createTenantFixture();
  const ids: string[] = [];
  for (const tenant of ["globex", undefined, "acme"]) {
    const { approval } = await preCheck({ ...own.call, args: { id: "deferred" }, tenant, defer: "return" });
    await localAdmin.approve(approval.id, { by: "operator" });
    ids.push(approval.id);
  }
  expect(new Set(ids).size).toBe(3);
  const { body } = await scopedAgent("POST /v1/approved-calls", { tools: ["refund"] });
  expect(body.calls).toMatchObject([{ id: ids[2], call: { tenant: "acme" } }]);
});

test("cancelling a conversation's approvals leaves those of another tenant's equal ids", async () => {
  const { own, preCheck, scopedAgent } = await createTenantFixture();
  await preCheck({ ...own.call, tenant: "globex" });
  const { body } = await scopedAgent("POST /v1/cancel-approvals", SCOPED_REQUESTS.cancelApprovals?.(own));
  expect(body.ids).toEqual([own.ids.approvals]);
});

test("the policy outline of an agent key with tenants describes each tool as the policy does", async () => {
  const { scopedAgent } = await createTenantFixture();
  const outline = definePolicy((await scopedAgent("GET /v1/setup")).body.policy);
  for (const name of ["look_up", "refund", "ship", "undeclared"]) {
    const [actual, expected] = [outline, policy].map((each) => {
      const { redact, readsArgument, isNamed, ...summary } = createGuard({
        policy: each,
        store: memoryStore(),
      }).describe({ name });
      return {
        ...summary,
        redacted: redact?.("ana@example.com"),
        isNamed: isNamed(),
        readsId: name === "ship" && readsArgument(["id"]),
      };
    });
    expect(actual).toEqual(expected);
  }
});

test("a session has the tenants of its key", async () => {
  const { url, scopedAdmin } = await createTenantFixture();
  const { headers, body } = await sendRequest(url, "POST /v1/session", {}, { key: scopedAdmin.key });
  const cookie = headers["set-cookie"]?.[0]?.split(";")[0];
  expect(body.tenants).toEqual(["acme"]);
  expect((await sendRequest(url, "GET /v1/approvals", { cookie })).body.approvals).toMatchObject([
    { tenant: "acme" },
  ]);
  expect((await sendRequest(url, "GET /v1/policy", { cookie })).status).toBe(403);
});

test.each([[[]], [[" "]], ["acme"]])("a key cannot be created with the tenants %j", async (tenants) => {
  const { createCaller } = await createFixture();
  const admin = await createCaller({ kind: "admin", name: "root" });
  expect((await admin("POST /v1/keys", { kind: "viewer", name: "vic", tenants })).status).toBe(400);
});

test("a gateway prints a sign-in link while its only admin key has tenants", async () => {
  const { store } = await createTenantFixture();
  expect((await createFixture({ store })).signInLink).toBeDefined();
});

test("a notification target with tenants receives only their approvals", async () => {
  const [acme, operator] = [await startWebhookServer(), await startWebhookServer()];
  const { preCheck, own } = await createTenantFixture({
    notify: [
      { type: "slack", url: acme.url, tenants: ["acme"] },
      { type: "slack", url: operator.url },
    ],
  });
  // A channel sends the oldest first, so this one follows those of the other tenants.
  await preCheck({ ...own.call, args: { id: "last" } });
  await waitUntil(() =>
    expect([acme.received.at(-1)?.text.includes("last"), operator.received.length]).toEqual([true, 4]),
  );
  expect(acme.received.map(({ text }) => text.match(/Tenant: \w+/)?.[0])).toEqual([
    "Tenant: acme",
    "Tenant: acme",
  ]);
});
