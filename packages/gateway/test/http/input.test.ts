import { definePolicy, evaluate } from "@checkrein/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { type Route, routes } from "../../src/api.ts";
import { createFixture, createRefund, createSqliteFixture, LOOK_UP_CALL, sendRequest } from "../fixture.ts";

const MEBIBYTE = 2 ** 20;
const seed = 20_270_104;
const EMAIL = "ana@acme.test";

const edgeCaseString = fc.oneof(
  fc.constantFrom("", " ", "\0", "\ud800", "__proto__", "constructor", "..", "/", "%", "*", "x".repeat(600)),
  fc.string({ unit: "binary" }),
);
const edgeCaseValue = fc.oneof(
  edgeCaseString,
  fc.constantFrom(null, true, false, -1, 0, 0.5, 1e308, 2 ** 53, [], {}, [[]], [""]),
  fc.jsonValue({ maxDepth: 2 }),
);
const mixInEdgeCases = <Value>(valid: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: valid, weight: 9 }, { arbitrary: edgeCaseValue, weight: 1 });

const toOptional = (values: fc.Arbitrary<unknown>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary: values, weight: 1 });

/** Generates mostly valid values for `schema`, so that they reach the handler, and some edge cases. */
function createArbitrary(schema: z.ZodType, name = ""): fc.Arbitrary<unknown> {
  if (schema instanceof z.ZodOptional) return toOptional(createArbitrary(schema.unwrap() as z.ZodType, name));
  if (name in ARBITRARIES_BY_FIELD) return ARBITRARIES_BY_FIELD[name];
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape).map(([name, field]) => [name, createArbitrary(field, name)]);
    return fc.record(Object.fromEntries(fields));
  }
  if (schema instanceof z.ZodUnion)
    return fc.oneof(...schema.options.map((option) => createArbitrary(option as z.ZodType)));
  if (schema instanceof z.ZodArray)
    return fc.array(createArbitrary(schema.element as z.ZodType), { maxLength: 3 });
  if (schema instanceof z.ZodEnum) return mixInEdgeCases(fc.constantFrom(...schema.options));
  if (schema instanceof z.ZodLiteral) return mixInEdgeCases(fc.constant(schema.value));
  if (schema instanceof z.ZodString) return mixInEdgeCases(edgeCaseString);
  if (schema instanceof z.ZodNumber) return mixInEdgeCases(fc.oneof(fc.nat(3), fc.maxSafeInteger()));
  if (schema instanceof z.ZodBoolean || schema instanceof z.ZodPipe) return mixInEdgeCases(fc.boolean());
  return mixInEdgeCases(fc.dictionary(edgeCaseString, edgeCaseValue, { maxKeys: 3 }));
}
const ARBITRARIES_BY_FIELD: Record<string, fc.Arbitrary<unknown>> = {
  agent: mixInEdgeCases(fc.constant("support")),
  tool: mixInEdgeCases(fc.constantFrom("look_up", "refund")),
  id: mixInEdgeCases(fc.constantFrom("a", "b", "c")),
  approval: mixInEdgeCases(fc.constantFrom("a", "b", "c")),
};

function createSingleFieldArbitrary(body: z.ZodObject): fc.Arbitrary<object> {
  const fields = Object.entries(body.shape);
  const unwrapOptional = (field: z.ZodType) =>
    (field instanceof z.ZodOptional ? field.unwrap() : field) as z.ZodType;
  return fc.oneof(
    ...fields.map(([name, field]) => fc.record({ [name]: createArbitrary(unwrapOptional(field), name) })),
  );
}

const encodeParameter = (value: unknown): string =>
  new URLSearchParams({ v: typeof value === "string" ? value : JSON.stringify(value) }).toString().slice(2);

test("no generated request to any route returns a 5xx, and the log still verifies", async () => {
  const { agent, createCaller, localAdmin, logLines, preCheck } = await createSqliteFixture();
  const admin = await createCaller({ kind: "admin", name: "root", roles: ["finance"] });
  await preCheck(createRefund(200, { id: "a" }));
  await preCheck(createRefund(40, { id: "b" }));
  const succeededRoutes = new Set<string>();

  for (const [name, { method, path, access, query, body }] of Object.entries<Route>(routes)) {
    const call = access.includes("admin") ? admin : agent;
    const parts = {
      id: ARBITRARIES_BY_FIELD.id,
      query: createArbitrary(query ?? z.object({})),
      body: createArbitrary(body ?? z.object({})),
    };
    const property = fc.asyncProperty(fc.record(parts), async (sent) => {
      const pairs = Object.entries(sent.query as object).filter(([, value]) => value !== undefined);
      const search = pairs.map(([field, value]) => `${field}=${encodeParameter(value)}`).join("&");
      const route = `${method} ${path.replace(":id", encodeParameter(sent.id))}?${search}`;
      const { status, body: response } = await call(route, body && sent.body);
      expect(status).toBeLessThan(500);
      if (status === 200) succeededRoutes.add(name);
      else expect(response.error.message).toMatch(/\w/);
    });
    await fc.assert(property, { seed, numRuns: query || body ? 60 : 3 });
  }
  expect([...succeededRoutes]).toEqual(
    expect.arrayContaining(["preCheck", "observe", "events", "kill", "prune"]),
  );
  expect(logLines).toEqual([]);
  expect(await localAdmin.verify()).toMatchObject({ ok: true });
});

test("no bytes in a body, a path or a header get a call allowed or a 5xx", async () => {
  const { url, agent } = await createFixture();
  const validBody = Buffer.from(JSON.stringify({ tool: "refund", args: { amount: 5000 } }));
  const spliced = fc
    .tuple(fc.nat(validBody.length), fc.uint8Array({ maxLength: 4 }))
    .map(([offset, bytes]) =>
      Buffer.concat([validBody.subarray(0, offset), bytes, validBody.subarray(offset)]),
    );
  const printable = fc.stringMatching(/^[!-~]{0,12}$/);
  const names = fc.constantFrom("content-type", "content-encoding", "cookie", "origin", "host", "accept");
  const property = fc.asyncProperty(
    fc.oneof(spliced, fc.uint8Array().map(Buffer.from)),
    fc.oneof(fc.constant(""), printable),
    fc.dictionary(names, printable),
    async (bytes, pathSuffix, headers) => {
      const all = { ...headers, authorization: `Bearer ${agent.key}` };
      const { status, body } = await sendRequest(url, `POST /v1/pre-check${pathSuffix}`, all, bytes);
      expect(status).toBeLessThan(500);
      expect(body?.verdict).not.toBe("allow");
    },
  );
  await fc.assert(property, { seed, numRuns: 300 });
});

test("no optional field allows a call that the policy blocks, or exceeds a budget", async () => {
  const policy = definePolicy({
    version: 1,
    grants: [{ user: "staff:*", allow_tools: ["*"] }],
    agents: {
      support: {
        declared_tools: {
          refund: {
            max_amount: 100,
            needs_approval: "amount > 80",
            limits: [{ name: "total", sum: "amount", by: "user", max: 300 }],
          },
        },
      },
    },
  });
  const { preCheck, localAdmin } = await createFixture({ policy });
  const call = fc.record({
    tool: mixInEdgeCases(fc.constant("refund")),
    args: mixInEdgeCases(fc.record({ amount: mixInEdgeCases(fc.constantFrom(40, 90, 101, -1)) })),
    user: mixInEdgeCases(fc.constantFrom("staff:ana", "staff:lee", "guest")),
    id: fc.option(fc.nat(15).map(String), { nil: undefined }),
  });
  const allowed = new Map<string, number>();

  const property = fc.asyncProperty(
    call,
    createSingleFieldArbitrary(routes.preCheck.body),
    async (proposed, extra) => {
      const sent = { ...extra, ...proposed };
      const { verdict, id } = await preCheck(sent);
      if (verdict !== "allow") return;
      expect(evaluate(policy, { ...sent, agent: "support" } as never).verdict).not.toBe("block");
      const { amount } = sent.args as { amount: number };
      expect(amount).toBeLessThanOrEqual(80);
      allowed.set(`${id} ${sent.user}`, amount);
    },
  );
  await fc.assert(property, { seed, numRuns: 1000 });
  const used = (await localAdmin.budgets()).map((budget) => Number(budget.used));
  const sum = (amounts: number[]) => amounts.reduce((a, b) => a + b);
  expect(used.map((total) => total > 260 && total <= 300)).toEqual([true, true]);
  expect(sum([...allowed.values()])).toBe(sum(used));
});

test("no optional field returns a result unredacted", async () => {
  const { agent, preCheck } = await createFixture();
  const extras = createSingleFieldArbitrary(routes.postCheck.body);
  const fields = fc.constantFrom("result", "error", "extra");
  const forms = fc.constantFrom<unknown>(EMAIL, [EMAIL], { [EMAIL]: 1 }, JSON.stringify({ to: EMAIL }));
  const property = fc.asyncProperty(extras, fields, forms, async (extra, field, form) => {
    const { id } = await preCheck(LOOK_UP_CALL);
    const { status, text } = await agent("POST /v1/post-check", {
      ...LOOK_UP_CALL,
      id,
      ...extra,
      [field]: form,
    });
    expect([status < 500, text.includes(EMAIL)]).toEqual([true, false]);
  });
  await fc.assert(property, { seed, numRuns: 200 });
});

describe("size limits", () => {
  const createObjectOfSize = (bytes: number) => ({
    amount: 200,
    text: "x".repeat(bytes - '{"amount":200,"text":""}'.length),
  });
  const createObjectOfDepth = (levels: number): object =>
    levels === 1 ? {} : { inner: createObjectOfDepth(levels - 1) };

  test.each([
    ["4 MiB", createObjectOfSize(4 * MEBIBYTE), createObjectOfSize(4 * MEBIBYTE + 1)],
    ["64 levels", createObjectOfDepth(64), createObjectOfDepth(65)],
  ])("arguments of %s", async (limit, under, over) => {
    const { preCheck } = await createFixture();
    expect((await preCheck({ ...LOOK_UP_CALL, args: under })).verdict).toBe("allow");
    expect(await preCheck({ ...LOOK_UP_CALL, args: over })).toMatchObject({
      rule: "invalid_call",
      reason: expect.stringContaining(limit),
    });
  });

  test("a result of 32 MiB, with the largest arguments", async () => {
    const { preCheck, agent } = await createFixture();
    const call = { ...LOOK_UP_CALL, args: createObjectOfSize(4 * MEBIBYTE) };
    async function sendPostCheck(bytes: number) {
      const { id } = await preCheck(call);
      return (await agent("POST /v1/post-check", { ...call, id, result: createObjectOfSize(bytes) })).body;
    }
    expect(JSON.stringify((await sendPostCheck(32 * MEBIBYTE)).result)).toHaveLength(32 * MEBIBYTE);
    expect(await sendPostCheck(32 * MEBIBYTE + 1)).toEqual({
      verdict: "withhold",
      rule: "invalid_result",
      reason: expect.stringContaining("32 MiB"),
    });
  });

  test("an edit of 4 MiB", async () => {
    const { preCheck, reviewer } = await createFixture();
    const route = `POST /v1/approvals/${(await preCheck(createRefund(200))).approval.id}/approve`;
    const over = await reviewer(route, { args: createObjectOfSize(4 * MEBIBYTE + 1) });
    expect([over.status, over.body.error.message]).toEqual([400, expect.stringContaining("4 MiB")]);
    expect((await reviewer(route, { args: createObjectOfSize(4 * MEBIBYTE) })).status).toBe(200);
  });

  test("millions of arrays, except inside a string", async () => {
    const { agent } = await createFixture();
    const arrays = `${"[".repeat(2 ** 22)}${"]".repeat(2 ** 22)}`;
    const observe = (result: string) =>
      agent("POST /v1/observe", `{"tool":"x","args":{},"result":${result}}`);
    expect((await observe(JSON.stringify(`"${arrays}`))).status).toBe(200);
    expect((await observe(arrays)).status).toBe(413);
  });

  test("a body of 12 MiB", async () => {
    const { url, agent } = await createFixture();
    const padded = JSON.stringify(LOOK_UP_CALL).padEnd(12 * MEBIBYTE);
    expect((await agent("POST /v1/pre-check", padded)).status).toBe(200);
    const headers = { "content-length": padded.length + 1, connection: "close" };
    expect((await sendRequest(url, "POST /v1/pre-check", headers)).status).toBe(413);
  });
});
