import { memoryStore } from "@checkrein/core";
import { describe, expect, test } from "vitest";
import { routes } from "../../src/api.ts";
import { createKey } from "../../src/index.ts";
import { createFixture, createRefund, LOOK_UP_CALL, sendRequest, waitUntil } from "../fixture.ts";

// Independent of the route table, so that an error there fails this test.
const ROUTES_BY_KEY_KIND = {
  "nobody agent viewer reviewer admin":
    "health openapi session signIn signOut startOidcSignIn finishOidcSignIn",
  "agent viewer reviewer admin": "me approval",
  agent:
    "preCheck postCheck preChecks postChecks observe cancelApprovals cancelApproval pollApprovals approvedCalls setup",
  "viewer reviewer admin":
    "metrics approvals events exportEvents stats verify lastVerification killSwitches unsettled budgets workflow agents policy storedPolicy",
  "reviewer admin": "approve reject retract eligibility kill",
  admin: "resume prune settle setWorkflow keys createKey revokeKey revokeSignInLinks revokeSessions",
};

test("each route accepts exactly its key kinds", async () => {
  const { url, agent, reviewer, createCaller, withKey } = await createFixture();
  const callers = {
    nobody: (route: string, body: unknown) => sendRequest(url, route, {}, body),
    agent,
    reviewer,
    viewer: await createCaller({ kind: "viewer", name: "wall" }),
    admin: await createCaller({ kind: "admin", name: "root" }),
  };
  const expected: Record<string, string> = {};
  for (const [kinds, names] of Object.entries(ROUTES_BY_KEY_KIND))
    for (const name of names.split(" ")) expected[name] = kinds;
  expect(Object.keys(routes).sort()).toEqual(Object.keys(expected).sort());

  for (const [name, { method, path }] of Object.entries(routes)) {
    const route = `${method} ${path.replace(":id", "x")}`;
    const body = method === "POST" ? { unknown: true } : undefined;
    for (const [kind, call] of Object.entries(callers)) {
      const { status } = await call(route, body);
      if (expected[name]?.split(" ").includes(kind))
        expect([200, 400, 404], `${kind} ${route}`).toContain(status);
      else expect(status, `${kind} ${route}`).toBe(kind === "nobody" ? 401 : 403);
    }
    if (expected[name]?.includes("nobody")) continue;
    expect((await withKey(`ckr_${"a".repeat(43)}`)(route, body)).status, `unknown key ${route}`).toBe(401);
  }
});

describe("keys", () => {
  test("a key is returned once, and neither the store nor the log contains it", async () => {
    const { createCaller, store, localAdmin, withKey } = await createFixture();
    const admin = await createCaller({ kind: "admin", name: "root" });
    const { key, info } = (await admin("POST /v1/keys", { kind: "agent", agents: ["billing"] })).body;
    expect(key).toMatch(/^ckr_[\w-]{43}$/);
    expect((await withKey(key)("GET /v1/me")).body).toMatchObject({ id: info.id, name: "billing" });
    const stored = [
      await store.list("gateway/key/", { limit: 100 }),
      await localAdmin.events(),
      await admin("GET /v1/keys"),
    ];
    expect(JSON.stringify(stored)).not.toContain(key.slice(4));
    expect((await localAdmin.events()).at(-1)).toMatchObject({ action: "create_key", by: "root" });
  });

  test.each([
    [{ kind: "agent" }, "requires `agents`"],
    [{ kind: "agent", agents: ["a"], roles: ["finance"] }, "accepts `roles`"],
    [{ kind: "admin" }, "requires a `name`"],
    [{ kind: "reviewer", name: "dana", agents: ["a"] }, "Only an agent key"],
  ])("%j is rejected", async (request, message) => {
    await expect(createKey(memoryStore(), { ...(request as { kind: "agent" }), by: "test" })).rejects.toThrow(
      message,
    );
  });

  test("a revoked key is rejected immediately, and on another gateway when its cache entry expires", async () => {
    const { createCaller, agent, store } = await createFixture();
    const onOtherGateway = (await createFixture({ store })).withKey(agent.key);
    const admin = await createCaller({ kind: "admin", name: "root" });
    for (const call of [agent, onOtherGateway])
      expect((await call("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(200);
    await admin(`POST /v1/keys/${agent.info.id}/revoke`);
    expect((await agent("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(401);
    await waitUntil(async () =>
      expect((await onOtherGateway("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(401),
    );
  });
});

describe("an agent's key", () => {
  test("acts only as its agents, and receives only their policy", async () => {
    const { agent, createCaller, localAdmin } = await createFixture();
    for (const route of ["pre-check", "observe"]) {
      expect((await agent(`POST /v1/${route}`, { ...LOOK_UP_CALL, agent: "billing" })).status).toBe(403);
    }
    expect(await localAdmin.events({ agent: "billing" })).toEqual([]);
    expect((await agent("GET /v1/setup")).text).not.toMatch(/billing|grants/);
    const twoAgentKey = await createCaller({ kind: "agent", agents: ["support", "billing"] });
    expect((await twoAgentKey("POST /v1/pre-check", LOOK_UP_CALL)).body.error.message).toContain("agent");
  });

  test("cannot complete another key's call or reuse its id", async () => {
    const { agent, preCheck, createCaller } = await createFixture();
    const other = await createCaller({ kind: "agent", agents: ["support"] });
    const { id } = await preCheck(createRefund(40));
    expect((await other("POST /v1/post-check", createRefund(40, { id }))).status).toBe(404);
    expect((await other("POST /v1/pre-check", createRefund(40, { id }))).status).toBe(409);
    expect((await agent("POST /v1/post-check", createRefund(40, { id }))).body.verdict).toBe("allow");
  });

  test("reads and cancels only its own agent's approvals", async () => {
    const { agent, preCheck, createCaller } = await createFixture();
    const other = await createCaller({ kind: "agent", agents: ["billing"] });
    const { id } = (await preCheck(createRefund(200))).approval;
    const cancellation = createRefund(200, { approval: id, withdraw: "The user left." });
    expect((await other(`GET /v1/approvals/${id}`)).status).toBe(404);
    await other("POST /v1/pre-check", cancellation);
    expect((await agent(`GET /v1/approvals/${id}`)).body.status).toBe("pending");
    expect((await preCheck(cancellation)).verdict).toBe("block");
    expect((await agent(`GET /v1/approvals/${id}`)).body.status).toBe("voided");
  });
});

test("an approver's name and roles come from the key", async () => {
  const { preCheck, reviewer, createCaller } = await createFixture();
  const ineligible = await createCaller({ kind: "reviewer", name: "sam" });
  const route = `POST /v1/approvals/${(await preCheck(createRefund(200))).approval.id}/approve`;
  expect((await ineligible(route, { roles: ["finance"] })).status).toBe(400);
  expect((await ineligible(route, { by: "dana" })).status).toBe(400);
  expect((await ineligible(route, { reportedBy: "dana" })).status).toBe(403);
  expect((await reviewer(route, { reportedBy: "lee", note: "Fine." })).body.answers).toMatchObject([
    { by: "dana", roles: ["finance"], note: "(for lee, unverified) Fine." },
  ]);
});
