import {
  type Admin,
  type Call,
  createAdmin,
  createGuard,
  definePolicy,
  type Guard,
  type GuardHooks,
} from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { HOUR, START } from "../helpers.ts";

export const DAY = 24 * HOUR;
export const by = "operator";

type Tools = Record<string, object>;

export class Fixture {
  now = START;
  readonly store: Store;
  /** It has no policy. */
  readonly admin: Admin;

  constructor(store: Store) {
    this.store = store;
    this.admin = createAdmin({ store, now: () => this.now });
  }

  createGuard(tools: Tools, hooks: GuardHooks = {}): Guard {
    const policy = definePolicy({ version: 1, agents: { clerk: { declared_tools: tools } } });
    return createGuard({ policy, store: this.store, now: () => this.now, ...hooks });
  }

  /** Returns the rule that blocked the call, or "allow". */
  async runCall(tools: Tools, tool: string, args: object, fields: Partial<Call> = {}): Promise<string> {
    const call = { user: "ana", conversation: "c1", tool, args, ...fields };
    return (await this.createGuard(tools).run(call, () => "done")).rule ?? "allow";
  }

  /** Pays against a budget of 500 for each `per`. */
  pay(amount: number, per: string | undefined): Promise<string> {
    const limits = [{ name: "budget", sum: "amount", by: "user", max: 500, ...(per && { per }) }];
    return this.runCall({ pay: { limits } }, "pay", { amount });
  }

  async pruneAll(): Promise<void> {
    await this.admin.prune({ before: this.now, by });
  }
}
