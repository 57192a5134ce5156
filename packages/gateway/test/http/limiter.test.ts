import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import {
  createFaultyStore,
  createFixture,
  LOOK_UP_CALL,
  sendRequest,
  suspendCommits,
  waitUntil,
} from "../fixture.ts";

test.each([
  ["requests", { requests: 2 }, ""],
  ["bytes", { mebibytes: 1 }, "x".repeat(400_000)],
  ["objects", { mebibytes: 1 }, Array(20_000).fill({})],
])("too many %s are rejected with 429 until capacity is free", async (_, capacity, data) => {
  const control = createFaultyStore();
  const { agent } = await createFixture({ store: control.store, capacity });
  const call = () => agent("POST /v1/pre-check", { ...LOOK_UP_CALL, args: { data } });
  const resumeCommits = suspendCommits(control);
  const accepted = [call(), call()];
  await waitUntil(() => expect(control.suspendedCount).toBe(2));
  expect(await call()).toMatchObject({ status: 429, headers: { "retry-after": "1" } });
  resumeCommits();
  for (const { status } of [...(await Promise.all(accepted)), await call()]) expect(status).toBe(200);
});

test("a disconnect in mid-body or with pipelined requests releases every slot", async () => {
  const control = createFaultyStore();
  const { url, agent, reviewer } = await createFixture({ store: control.store });
  const getRequestCount = async () =>
    (await reviewer("GET /metrics")).text.match(/^checkrein_requests_in_progress (\d+)/m)?.[1];
  const body = JSON.stringify(LOOK_UP_CALL);
  const head = `POST /v1/pre-check HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${agent.key}\r\nContent-Length: ${body.length}\r\n\r\n`;
  const resumeCommits = suspendCommits(control);
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(`${head}${body}${head}${body}${head}{`);
  await waitUntil(() => expect(control.suspendedCount).toBe(2));
  socket.destroy();
  await waitUntil(async () => expect(await getRequestCount()).toBe("3"));
  resumeCommits();
  await waitUntil(async () => expect(await getRequestCount()).toBe("1"));
});

test("chunked bodies reserve only their actual size", async () => {
  const control = createFaultyStore();
  const { url, agent } = await createFixture({ store: control.store, capacity: { mebibytes: 1 } });
  const headers = { authorization: `Bearer ${agent.key}`, "transfer-encoding": "chunked" };
  const call = (input: string) => sendRequest(url, "POST /v1/pre-check", headers, { ...LOOK_UP_CALL, input });
  const resumeCommits = suspendCommits(control);
  const small = Array.from({ length: 50 }, () => call("Hi"));
  await waitUntil(() => expect(control.suspendedCount).toBe(50));
  expect((await call("x".repeat(2 ** 20))).status).toBe(429);
  resumeCommits();
  for (const { status } of await Promise.all(small)) expect(status).toBe(200);
});

test("one key's slow senders reserve no bytes, and leave requests for another key", async () => {
  const { url, agent, createCaller } = await createFixture({ capacity: { requests: 4 } });
  const other = await createCaller({ kind: "agent", agents: ["support"] });
  const viewer = await createCaller({ kind: "viewer", name: "wall" });
  const head = `POST /v1/post-check HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${agent.key}\r\nContent-Length: 40000000\r\n\r\n{`;
  const sockets = Array.from({ length: 4 }, () => connect(Number(new URL(url).port), "127.0.0.1"));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  for (const socket of sockets) socket.write(head);
  await waitUntil(async () =>
    expect((await viewer("GET /metrics")).text).toMatch(/^checkrein_requests_in_progress 5/m),
  );
  expect((await agent("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(429);
  expect((await other("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(200);
});
