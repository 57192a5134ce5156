import { createAdmin, createGuard, definePolicy } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { expect, it } from "vitest";

const CARD = "4242 4242 4242 4242";
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const EMAIL = "customer@example.com";
const ADDRESS = "7 Elm Street, Springfield";
const EDITED_CARD = "4111 1111 1111 1111";

const policy = definePolicy({
  version: 1,
  workflows: { parcel: { initial: "new", transitions: { new: ["sent"] } } },
  agents: {
    clerk: {
      declared_tools: {
        create_account: { remember: { as: "accounts", key: "args.card" } },
        charge: {
          require: [{ that: "args.token == facts.accounts[args.card].token", else: "Wrong token." }],
        },
        ship: {
          redact: ["email", { field: "address" }],
          limits: [{ name: "parcels", by: "args.email", max: 9 }],
          transition: { workflow: "parcel", key: "args.address", to: "sent" },
          remember: { as: "parcels", key: "args.email", value: "args.address" },
        },
        send: { needs_approval: true, redact: ["email", { field: "address" }] },
      },
    },
  },
});

export interface DumpableStore {
  store: Store;
  /** Everything that the database contains, as text. */
  dump(): Promise<string>;
  /** Discards superseded rows that the database keeps for recovery. */
  checkpoint?(): unknown;
}

/** Registers the tests that a database holds no more than its log shows. */
export function describeSensitiveData(open: () => Promise<DumpableStore>): void {
  const identity = { user: "ana", conversation: "c1", input: `Send it to ${EMAIL} at ${ADDRESS}` };
  const parcel = { ...identity, args: { email: EMAIL, address: ADDRESS }, context: { contact: EMAIL } };
  const findSensitiveValues = (text: string): string[] =>
    [CARD, TOKEN, EMAIL, ADDRESS, EDITED_CARD].filter((value) => text.includes(value));

  it("never stores what the log redacts from a result, a fact, a key or a history", async () => {
    const { store, dump } = await open();
    const guard = createGuard({ policy, store });
    const call = { ...identity, input: undefined, tool: "create_account", args: { card: CARD } };
    const account = { card: CARD, token: TOKEN };
    const createAccount = (): Promise<unknown> => guard.run({ ...call, idempotencyKey: "k" }, () => account);
    expect(await createAccount()).toMatchObject({ verdict: "allow", result: account });
    expect(await createAccount()).toMatchObject({ verdict: "withhold", rule: "replay", replayed: true });

    const charge = async (token: string): Promise<string> =>
      (await guard.run({ ...call, tool: "charge", args: { ...account, token } }, () => "paid")).verdict;
    expect([await charge(TOKEN), await charge("[redacted]")]).toEqual(["allow", "block"]);

    const ship = (): Promise<unknown> => guard.run({ ...parcel, tool: "ship" }, () => "shipped");
    expect(await ship()).toMatchObject({ verdict: "allow" });
    expect(await ship()).toMatchObject({ rule: "transition" });
    const text = await dump();
    expect(text).toContain("shipped");
    expect(findSensitiveValues(text)).toEqual([]);
  });

  it.each([true, false])(
    "keeps an approval's data only until its call ends (approved: %s)",
    async (approved) => {
      const { store, dump, checkpoint } = await open();
      const guard = createGuard({ policy, store });
      const admin = createAdmin({ store });
      const call = { ...parcel, tool: "send", idempotencyKey: "k" };
      await guard.preCheck(call);
      const [{ id = "", args: shown = {} } = {}] = await admin.approvals();
      expect(shown).toEqual(parcel.args);

      const args = { ...parcel.args, card: EDITED_CARD };
      await admin.approve(id, { by: "ben", args, note: `${ADDRESS} is right` });
      if (!approved) await admin.reject(id, { by: "ben", note: `Not to ${EMAIL}` });
      const received: unknown[] = [];
      await guard.run(call, (input) => received.push(input));
      expect(received).toEqual(approved ? [args] : []);
      await checkpoint?.();
      expect(findSensitiveValues(await dump())).toEqual([]);
    },
  );
}
