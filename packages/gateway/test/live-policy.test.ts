import { rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  createFixture,
  createRefund,
  createTempDirectory,
  policy,
  sendRequest,
  waitUntil,
} from "./fixture.ts";

const createPolicyText = (cap: unknown) =>
  `version: 1\nagents:\n  support:\n    declared_tools:\n      refund: { max_amount: ${cap} }\n`;

test("the policy is reloaded, and an invalid or missing file leaves the last valid one active", async () => {
  const policyFile = join(await createTempDirectory(), "checkrein.yaml");
  await writeFile(policyFile, createPolicyText(100));
  const { url, preCheck, reviewer, logLines } = await createFixture({ policyFile });
  const getActivePolicy = async () => (await reviewer("GET /v1/policy")).body;
  const getMetrics = async () => (await reviewer("GET /metrics")).text;
  expect((await preCheck(createRefund(50))).verdict).toBe("allow");

  await writeFile(`${policyFile}.new`, createPolicyText(10));
  await rename(`${policyFile}.new`, policyFile);
  await waitUntil(async () => expect((await preCheck(createRefund(50))).rule).toBe("max_amount"));

  await writeFile(policyFile, createPolicyText(100).replace("max_amount", "max_amuont"));
  await waitUntil(async () => expect((await getActivePolicy()).error.message).toContain("max_amuont"));
  expect(logLines.at(-1)).toContain("stays active");
  expect((await sendRequest(url, "GET /health")).body).toEqual({ status: "ok", policy: "stale" });
  expect(await getMetrics()).toMatch(/^checkrein_policy_stale 1$/m);
  await rm(policyFile);
  await waitUntil(async () => expect((await getActivePolicy()).error.message).toContain("no such file"));
  expect((await preCheck(createRefund(50))).rule).toBe("max_amount");

  await writeFile(policyFile, createPolicyText(10));
  await waitUntil(async () => expect((await getActivePolicy()).error).toBeUndefined());
  expect(await getActivePolicy()).toMatchObject({ text: createPolicyText(10), file: policyFile });
  expect(await getMetrics()).toMatch(/^checkrein_policy_stale 0$/m);
});

test("a policy of 4 MiB is loaded, and a larger one is rejected", async () => {
  const policyFile = join(await createTempDirectory(), "checkrein.yaml");
  await writeFile(policyFile, `${createPolicyText(100)}#`.padEnd(4 * 2 ** 20, "-"));
  const { preCheck, logLines } = await createFixture({ policyFile });
  await writeFile(policyFile, `${createPolicyText(10)}#`.padEnd(4 * 2 ** 20 + 1, "-"));
  await waitUntil(() => expect(logLines.at(-1)).toContain("4 MiB"));
  expect((await preCheck(createRefund(50))).verdict).toBe("allow");
});

test("a reviewer's decision binds after the policy is reloaded into off mode", async () => {
  const policyFile = join(await createTempDirectory(), "checkrein.yaml");
  await writeFile(policyFile, JSON.stringify(policy.definition));
  const { preCheck, reviewer } = await createFixture({ policyFile });
  const requestApproval = async (resumeKey) => (await preCheck(createRefund(200, { resumeKey }))).approval.id;
  const [rejected, edited, pending] = await Promise.all(["a", "b", "c"].map(requestApproval));
  await reviewer(`POST /v1/approvals/${rejected}/reject`);

  await writeFile(policyFile, JSON.stringify({ ...policy.definition, mode: "off" }));
  await waitUntil(async () => expect((await reviewer("GET /v1/policy")).body.mode).toBe("off"));
  await reviewer(`POST /v1/approvals/${edited}/approve`, { args: { amount: 150 } });
  const resume = (fields) => preCheck(createRefund(200, fields));
  expect((await resume({ resumeKey: "a", approval: rejected })).verdict).toBe("block");
  expect((await resume({ resumeKey: "a" })).verdict).toBe("block");
  expect(await resume({ resumeKey: "b" })).toMatchObject({ verdict: "ask", edit: { revision: 1 } });
  expect(await resume({ resumeKey: "b", revision: 1 })).toMatchObject({
    verdict: "allow",
    args: { amount: 150 },
  });
  expect(await resume({ resumeKey: "c" })).toMatchObject({ verdict: "ask", approval: { id: pending } });
  expect(await resume({})).toMatchObject({ verdict: "allow", off: true });
});
