import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAdmin, createGuard, loadPolicy } from "@checkrein/core";
import { recordAction } from "@checkrein/core/internal/engine";
import { postgresStore } from "@checkrein/store-postgres";
import { sqliteStore } from "@checkrein/store-sqlite";
import { expect, onTestFinished, vi } from "vitest";
import { createTempDirectory, runCli } from "./cli.ts";

const POLICY = `version: 1
agents:
  shop:
    declared_tools:
      look_up: { read_only: true }
      refund:
        max_amount: 1000
        limits: [{ name: per-day, sum: amount, by: user, per: 24h, max: 2000 }]
        needs_approval: amount > 100
        approvers: { that: '"finance" in approver.roles' }
      wire:
        needs_approval: true
        approvers: { count: 2 }
      expedite:
        transition: { workflow: order, key: args.id, to: expedited }
workflows:
  order:
    initial: open
    transitions: { open: [expedited], expedited: [closed] }
`;

/** Creates a directory with a policy and an open store, and helpers that run the CLI on that store. */
export async function openShop(postgresUrl?: string) {
  const cwd = createTempDirectory();
  writeFileSync(join(cwd, "checkrein.yaml"), POLICY);
  const location = postgresUrl ?? join(cwd, "shop.db");
  const store = await (postgresUrl ? postgresStore(location) : sqliteStore(location));
  const guard = createGuard({
    policy: await loadPolicy(join(cwd, "checkrein.yaml")),
    store,
    approver: "queue",
  });
  const admin = createAdmin({ store });
  onTestFinished(async () => {
    await guard.close();
    await store.close();
  });

  const shop = {
    cwd,
    location,
    store,
    admin,
    guard,
    env: { CHECKREIN_STORE: location } as Record<string, string>,
    /** By default the handler returns its arguments. */
    call: (tool: string, args = {}, { user = "ann", handler = (args) => args } = {}) =>
      shop.guard.turn({ user, input: "Please." }, () => shop.guard.run({ tool, args }, handler)),
    run: (...args: string[]) => runCli(args, { cwd, env: shop.env }),
    /** The output of a command that must succeed. */
    async runExpectingSuccess(...args: string[]) {
      const { code, stdout, stderr } = await shop.run(...args);
      expect(code, stderr).toBe(0);
      return stdout;
    },
    json: async (...args: string[]) => JSON.parse(await shop.runExpectingSuccess(...args, "--json")),
    waitForApproval: () =>
      vi.waitFor(async () => {
        const [approval] = await admin.approvals();
        expect(approval).toBeDefined();
        return approval;
      }, 20_000),
  };
  return shop;
}

/** Expects exit code 2, empty standard output, and a one-line error. */
export function expectUsageError({ code, stdout, stderr }, message: string | RegExp) {
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
}

export async function openShopWithEvents(amount: number, data = {}) {
  const shop = await openShop();
  await shop.store.transact((tx) => {
    for (let i = 0; i < amount; i++) recordAction(tx, { action: "test", by: "test", note: String(i), data });
  });
  return shop;
}
