import { expect, test } from "vitest";
import { createFixture, createRefund, LOOK_UP_CALL } from "../fixture.ts";

const toLines = (bodies: unknown[]) => bodies.map((body) => JSON.stringify(body)).join("\n");
const parseLines = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .sort(([a], [b]) => a - b)
    .map(([, status, body]) => [status, body.verdict ?? body.error.code]);

test("each line has the status that it would have as a request", async () => {
  const { createCaller } = await createFixture();
  const agent = await createCaller({ kind: "agent", agents: ["support"], tenants: ["acme"] });
  const call = { ...LOOK_UP_CALL, tenant: "acme" };
  const bodies = [
    call,
    { ...call, tenant: "globex" },
    { ...call, agent: "billing" },
    7,
    createRefund(5000, { tenant: "acme" }),
  ];
  expect(parseLines((await agent("POST /v1/pre-checks", `${toLines(bodies)}\n`)).text)).toEqual([
    [200, "allow"],
    [403, "forbidden"],
    [403, "forbidden"],
    [400, "invalid"],
    [200, "block"],
  ]);
  expect((await agent("POST /v1/pre-checks", toLines(Array(129).fill(call)))).status).toBe(413);
});

test("each line counts as a request towards the capacity", async () => {
  const { agent } = await createFixture({ capacity: { requests: 2 } });
  const { text } = await agent("POST /v1/pre-checks", toLines(Array(3).fill(LOOK_UP_CALL)));
  expect(parseLines(text).map(([status]) => status)).toEqual([200, 200, 429]);
  expect((await agent("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(200);
});
