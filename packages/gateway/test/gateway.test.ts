import { memoryStore } from "@checkrein/core";
import { expect, test } from "vitest";
import { startGateway } from "../src/index.ts";
import {
  createFaultyStore,
  createFixture,
  createRefund,
  createTempDirectory,
  LOOK_UP_CALL,
  policy,
  sendRequest,
  suspendCommits,
  waitUntil,
} from "./fixture.ts";

test("startGateway listens on loopback, and names an invalid option", async () => {
  const { url } = await createFixture();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const start = (options: object) => startGateway({ policy, store: memoryStore(), port: 0, ...options });
  await expect(start({ port: Number(new URL(url).port) })).rejects.toThrow(/cannot listen.*EADDRINUSE/);
  await expect(start({ host: "" })).rejects.toThrow("host is empty");
  await expect(start({ policy: undefined })).rejects.toThrow("policyFile");
  await expect(start({ publicUrl: "rein.test" })).rejects.toThrow("public URL");
  await expect(start({ consoleDir: await createTempDirectory() })).rejects.toThrow("index.html");
  await expect(start({ notify: [{ type: "webhook", url, secret: "short" }] })).rejects.toThrow("secret");
});

test("shutdown finishes accepted requests", async () => {
  const control = createFaultyStore();
  const { preCheck, close } = await createFixture({ store: control.store });
  const resumeCommits = suspendCommits(control);
  const accepted = preCheck(createRefund(40));
  await waitUntil(() => expect(control.suspendedCount).toBe(1));
  const closed = close();
  const late = await preCheck(createRefund(41)).catch(() => undefined);
  expect(late?.verdict).toBeUndefined();
  resumeCommits();
  expect((await accepted).verdict).toBe("allow");
  await closed;
  expect(control.suspendedCount).toBe(1);
});

test("while the store is down the status is 503, and only the log has the cause", async () => {
  const control = createFaultyStore();
  const { url, agent, logLines } = await createFixture({ store: control.store });
  control.isDown = true;
  for (const { status, text } of [
    await agent("POST /v1/pre-check", LOOK_UP_CALL),
    await sendRequest(url, "GET /health"),
  ]) {
    expect([status, text.includes("db.internal")]).toEqual([503, false]);
  }
  expect(logLines).toEqual([expect.stringContaining("db.internal")]);
  control.isDown = false;
  expect((await agent("POST /v1/pre-check", LOOK_UP_CALL)).body.verdict).toBe("allow");
});
