import type { Admin, Checkpoint } from "@checkrein/core";
import { type Store, type StoredEvent, UnavailableError } from "@checkrein/core/store";
import { describe, expect, it } from "vitest";
import { increment } from "./entries.ts";
import {
  createEventDraft,
  listAllEvents,
  readEntry,
  recordEvents,
  START,
  type StoreFixture,
  type Tamper,
  times,
} from "./helpers.ts";
import { createRefundFixture } from "./refunds.ts";

interface TamperFixture {
  admin: Admin;
  tamper: Tamper;
  checkpoint: Checkpoint;
  /** The event with this `seq` in the only chain, from 1 to 6. */
  at(seq: number): StoredEvent;
}

export function describeDurable(open: () => Promise<Required<StoreFixture>>): void {
  async function createTamperFixture(): Promise<TamperFixture> {
    const { store, tamper } = await open();
    const { admin, refund } = createRefundFixture(store);
    for (const amount of [10, 20, 30]) await refund(amount);
    const events = await listAllEvents(store);
    const { ok, checkpoint } = await admin.verify();
    expect([ok, events.length]).toEqual([true, 6]);
    return { admin, tamper, checkpoint, at: (seq) => events[seq - 1] as StoredEvent };
  }

  describe("with several writers", () => {
    it("commits accepted transactions before closing, and rejects later ones", async () => {
      const { store, reopen } = await open();
      const accepted = times(20, () => store.transact((tx) => increment(tx, "n")));
      await store.close();
      expect(await readEntry(await reopen(), "n")).toBe(20);
      await Promise.all(accepted);
      await expect(readEntry(store, "n")).rejects.toBeInstanceOf(UnavailableError);
      await expect(listAllEvents(store)).rejects.toBeInstanceOf(UnavailableError);
    });

    it("never decides on a value that another writer has replaced or deleted", async () => {
      const { store, reopen } = await open();
      const other = await reopen();
      for (let round = 0; round < 6; round++) {
        expect(await (round % 2 ? store : other).transact((tx) => increment(tx, "n"))).toBe(round + 1);
      }
      await other.transact((tx) => tx.delete("n"));
      expect(await readEntry(store, "n")).toBeUndefined();
    });

    it("prunes each chain up to its own first recent event", async () => {
      const { store, reopen } = await open();
      const other = await reopen();
      const recordAt = (writer: Store, time: number, call: string): Promise<void> =>
        recordEvents(writer, [createEventDraft({ time, call })]);
      await recordAt(store, START, "pruned");
      await recordAt(store, START + 10, "recent");
      await recordAt(other, START, "pruned");
      await recordAt(store, START, "old, after a recent one");

      expect(await store.prune(START + 5)).toMatchObject({ events: 2 });
      expect((await listAllEvents(store)).map(({ call }) => call)).toEqual([
        "recent",
        "old, after a recent one",
      ]);
      expect(await other.anchors()).toMatchObject([{ seq: 1 }, { seq: 1 }]);
      await recordAt(other, START + 20, "later");
      expect(await createRefundFixture(store).admin.verify()).toMatchObject({ ok: true, events: 3 });
    });
  });

  describe("verification", () => {
    it("reports the first edited event", async () => {
      const { admin, tamper, at } = await createTamperFixture();
      await tamper.edit(at(3), "text", at(3).text.replace('"amount":20', '"amount":2'));
      await tamper.edit(at(5), "text", "not JSON");
      expect(await admin.verify()).toMatchObject({
        ok: false,
        problem: { kind: "edited", chain: at(3).chain, seq: 3 },
      });
    });

    it("reports an event that was hidden from a search", async () => {
      const { admin, tamper, at } = await createTamperFixture();
      await tamper.edit(at(3), "user", "somebody else");
      expect(await admin.verify()).toMatchObject({ ok: false, problem: { kind: "edited", seq: 3 } });
    });

    it.each([1, 4])("reports removed event %i", async (seq) => {
      const { admin, tamper, at } = await createTamperFixture();
      await tamper.remove(at(seq));
      expect(await admin.verify()).toMatchObject({ ok: false, problem: { kind: "removed", seq } });
    });

    it("reports reordered events", async () => {
      const { admin, tamper, at } = await createTamperFixture();
      await tamper.swap(at(2), at(3));
      expect(await admin.verify()).toMatchObject({ ok: false, problem: { kind: "reordered" } });
    });

    it("reports a truncated chain only with a checkpoint", async () => {
      const { admin, tamper, at, checkpoint } = await createTamperFixture();
      for (const seq of [5, 6]) await tamper.remove(at(seq));
      expect(await admin.verify()).toMatchObject({ ok: true, events: 4 });
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: false, problem: { kind: "cut" } });
    });

    it("finds a removed chain with a checkpoint", async () => {
      const { admin, tamper, at, checkpoint } = await createTamperFixture();
      for (let seq = 1; seq <= 6; seq++) await tamper.remove(at(seq));
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: false, problem: { chain: at(1).chain } });
    });

    it("omits fully pruned chains from a checkpoint, and still verifies an earlier one", async () => {
      const { store, reopen, tamper } = await open();
      const { admin } = createRefundFixture(store);
      const writers = await Promise.all([reopen(), reopen(), reopen()]);
      for (const writer of writers) await recordEvents(writer, [createEventDraft({ time: START })]);
      await recordEvents(store, [createEventDraft({ time: START + 10 })]);
      const { checkpoint: earlier } = await admin.verify();
      await store.prune(START + 5);

      const { ok, checkpoint } = await admin.verify(earlier);
      expect([ok, earlier.heads.length, checkpoint.heads.length]).toEqual([true, 4, 1]);
      await recordEvents(writers[0], [createEventDraft({ time: START + 20 })]);
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: true, events: 2 });
      for (const event of await listAllEvents(store)) await tamper.remove(event);
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: false, problem: { kind: "removed" } });
    });

    it("passes a call whose names contain NUL or a lone surrogate", async () => {
      const { admin, refund, guard } = createRefundFixture((await open()).store);
      const outcomes = await Promise.all([
        refund(1, { user: "a\0b" }),
        refund(1, { user: "\ud800" }),
        guard.run({ tool: "x\0\udc00", args: {}, conversation: "\0" }, () => {}),
        refund(1),
      ]);
      expect(outcomes.map(({ rule }) => rule)).not.toContain("unavailable");
      expect(outcomes[3]?.verdict).toBe("allow");
      expect(await admin.verify()).toMatchObject({ ok: true });
    });
  });
}
