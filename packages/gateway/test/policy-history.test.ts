import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { definePolicy } from "@checkrein/core";
import { expect, test } from "vitest";
import { startGateway } from "../src/index.ts";
import { createFaultyStore, createFixture, createRefund, createTempDirectory, waitUntil } from "./fixture.ts";

const formatAgent = (name: string, cap: number) =>
  `agents:\n  ${name}:\n    declared_tools:\n      refund: { max_amount: ${cap} }\n`;

async function createPolicyFiles() {
  const directory = await createTempDirectory();
  const policyFile = join(directory, "checkrein.yaml");
  const getTeamFile = (name: string) => join(directory, "teams", `${name}.yaml`);
  await mkdir(join(directory, "teams"));
  await writeFile(policyFile, "version: 1\ninclude: [teams/*.yaml]\n");
  await writeFile(getTeamFile("support"), formatAgent("support", 100));
  return { policyFile, getTeamFile };
}

const listChanges = async (admin) =>
  (await admin.events({ type: "admin" })).filter(({ action }) => action === "change_policy");

test("an included file that appears, breaks or disappears is noticed, and a broken set is not activated", async () => {
  const { policyFile, getTeamFile } = await createPolicyFiles();
  const { reviewer, preCheck, localAdmin } = await createFixture({ policyFile });
  const getActivePolicy = async () => (await reviewer("GET /v1/policy")).body;

  await writeFile(getTeamFile("sales"), formatAgent("sales", 1));
  await waitUntil(async () => expect((await getActivePolicy()).files).toHaveLength(3));

  await writeFile(getTeamFile("support"), formatAgent("support", 10));
  await writeFile(getTeamFile("sales"), "");
  await waitUntil(async () => expect((await getActivePolicy()).error.message).toContain("sales.yaml:1"));
  expect((await preCheck(createRefund(50))).verdict).toBe("allow");

  await rm(getTeamFile("sales"));
  await waitUntil(async () => expect((await getActivePolicy()).error).toBeUndefined());
  expect((await preCheck(createRefund(50))).rule).toBe("max_amount");
  expect(await listChanges(localAdmin)).toHaveLength(2);
});

test("two gateways and a restart record a change once, and an old event opens to its line", async () => {
  const { policyFile, getTeamFile } = await createPolicyFiles();
  const first = await createFixture({ policyFile });
  const second = await createFixture({ policyFile, store: first.store });
  await first.preCheck(createRefund(500));
  const [{ policy: digest, place }] = await first.localAdmin.events({ verdict: "block" });
  expect(place).toMatchObject({ file: getTeamFile("support"), line: 4 });
  const readPolicy = () => second.reviewer(`GET /v1/policies/${digest}?path=${place.path}`);
  const files = [{ file: policyFile }, { file: place.file, text: formatAgent("support", 100) }];
  expect((await readPolicy()).body).toMatchObject({ place, files });

  await writeFile(getTeamFile("support"), `# Raised.\n${formatAgent("support", 900)}`);
  for (const { logLines } of [first, second])
    await waitUntil(() => expect(logLines.at(-1)).toContain("Reloaded"));
  await first.close();
  const restarted = await createFixture({ policyFile, store: first.store });
  const { digest: activeDigest } = (await restarted.reviewer("GET /v1/policy")).body;
  expect(await listChanges(first.localAdmin)).toMatchObject([
    { policy: activeDigest, previousPolicy: digest },
  ]);

  expect((await readPolicy()).body).toMatchObject({ place, files });
  expect((await second.reviewer("GET /v1/policies/0000")).status).toBe(404);
  expect((await second.agent(`GET /v1/policies/${digest}`)).status).toBe(403);
});

test("a change is activated only once the store has recorded it", async () => {
  const { policyFile, getTeamFile } = await createPolicyFiles();
  const control = createFaultyStore();
  const { logLines, localAdmin } = await createFixture({ policyFile, store: control.store });
  control.isDown = true;
  await writeFile(getTeamFile("support"), formatAgent("support", 900));
  await waitUntil(() => expect(logLines.at(-1)).toContain("stays active"));
  expect(logLines).toEqual([
    expect.stringContaining("db.internal"),
    expect.not.stringContaining("db.internal"),
  ]);
  control.isDown = false;
  await waitUntil(() => expect(logLines.at(-1)).toContain("Reloaded"));
  expect(await listChanges(localAdmin)).toHaveLength(1);
});

test("a gateway that fails to start records no change", async () => {
  const { url, store, localAdmin } = await createFixture();
  const policy = definePolicy({ version: 1, agents: { other: { declared_tools: {} } } });
  await expect(startGateway({ policy, store, port: Number(new URL(url).port) })).rejects.toThrow(
    "cannot listen",
  );
  expect(await listChanges(localAdmin)).toEqual([]);
});
