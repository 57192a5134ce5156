import { describe, expect, test } from "vitest";
import { revokeCredential } from "../../../src/internal/engine.ts";
import { createFixture, MINUTE, START } from "../../fixture.ts";
import { createPendingCall, MANAGER, manager } from "./fixture.ts";

const TWO = { approvers: { count: 2 } };
const ONE = { approvers: { count: 1 } };

describe("a person", () => {
  test("is their subject, under any display name", async () => {
    const { approve } = await createPendingCall(TWO);
    await approve({ by: "Dana", subject: "u1" });
    await expect(approve({ by: "Dana's phone", subject: "u1" })).rejects.toThrow(
      "approved already, as Dana;",
    );
    expect((await approve({ by: "dana", subject: "U1" })).status).toBe("approved");
  });

  test("without a subject is one person in any letter case, and is told so", async () => {
    const { approve } = await createPendingCall(TWO);
    await approve({ by: "Dana" });
    await expect(approve({ by: "dana" })).rejects.toThrow("dana has approved already, as Dana;");
  });

  const dana = { by: "Dana Lee", subject: "u1" };
  test.each([
    { by: "dana lee" },
    { by: "dana lee", reportedBy: "dlee" },
    { by: "chat-app", subject: "relay", reportedBy: "u1" },
    { by: "chat-app", subject: "relay", reportedBy: " Dana Lee " },
    { by: "chat-app", reportedBy: "u1" },
  ])("does not count again as %j, in either order", async (alias) => {
    for (const [first, second] of [
      [dana, alias],
      [alias, dana],
    ]) {
      const { approve } = await createPendingCall(TWO);
      expect((await approve(first)).answers[0]).not.toHaveProperty("reportedBy");
      await expect(approve(second)).rejects.toThrow("has approved already");
      expect((await approve({ by: "eli" })).status).toBe("approved");
    }
  });

  test("is not another of the same name when each reports that name", async () => {
    const { approve } = await createPendingCall(TWO);
    await approve({ by: "Dana", subject: "u1", reportedBy: "Dana" });
    expect((await approve({ by: "Dana", subject: "u2", reportedBy: "Dana" })).status).toBe("approved");
  });

  test("is `approver.id` by their subject, and not by their display name", async () => {
    const { approve, release } = await createPendingCall({}, { amount: 40 });
    await expect(approve({ by: "ana", subject: "u2" })).rejects.toMatchObject({ code: "forbidden" });
    await approve({ by: "Ana Silva", subject: "ana" });
    expect(await release()).toBe("allow");
  });

  test("who is anonymous approves only a call that requires one approval, after its edit too", async () => {
    const link = { by: "admin", anonymous: true };
    await expect((await createPendingCall(TWO)).approve(link)).rejects.toThrow("does not identify a person");

    const staged = await createPendingCall({ approvers: [{}, MANAGER] }, { amount: 1 });
    await expect(staged.approve({ ...link, args: { amount: 400 } })).rejects.toThrow(
      "does not identify a person",
    );
    await staged.approve(link);
    expect(await staged.release()).toBe("allow");
  });
});

describe("retraction", () => {
  test("returns an approved call to pending with its first deadline, and is recorded", async () => {
    const { admin, id, approve, release, clock } = await createPendingCall(ONE);
    clock.now += MINUTE;
    await approve({ by: "dana" });
    expect(await admin.retract(id, { by: "dana", note: "Wrong order." })).toMatchObject({
      status: "pending",
      answers: [],
      expiresAt: START + 15 * MINUTE,
      history: [{ action: "approved" }, { action: "retracted", by: "dana", note: "Wrong order." }],
    });
    expect(await release()).toBe("ask needs_approval");
    expect((await admin.events()).at(-1)).toMatchObject({ action: "retracted", by: "dana", approval: id });
  });

  test("is only for one's own approval, and only before release", async () => {
    const { admin, id, approve, release } = await createPendingCall(ONE);
    await approve({ by: "dana", subject: "u1" });
    await expect(admin.retract(id, { by: "dana", subject: "u2" })).rejects.toThrow(
      "has no approval to retract",
    );
    await release();
    await expect(admin.retract(id, { by: "dana", subject: "u1" })).rejects.toThrow("is already used");
  });
});

describe("a credential", () => {
  test("that is revoked loses its approval in every mode, and cannot give another", async () => {
    const { admin, id, approve, release, store } = await createPendingCall(ONE);
    const answer = { by: "dana", credential: "k1" };
    expect(JSON.stringify(await approve(answer))).not.toContain("k1");
    await store.transact((tx) => revokeCredential(tx, "k1"));
    expect(await admin.approvals({ status: "approved" })).toEqual([]);
    expect((await admin.approval(id)).history.at(-1)).toMatchObject({ action: "revoked", by: "dana" });
    expect(await release(createFixture({ pay: {} }, { store, policy: { mode: "off" } }).guard)).toBe(
      "ask needs_approval",
    );
    await expect(approve(answer)).rejects.toMatchObject({ code: "forbidden" });
    await approve({ by: "dana", credential: "k2" });
    expect(await release()).toBe("allow");
  });

  test("that expires loses its approval, and another answer for the stage replaces it", async () => {
    const { admin, id, approve, release, clock } = await createPendingCall();
    await approve({ ...manager("m1"), credentialExpiresAt: START + MINUTE });
    await approve(manager("m2"));
    await approve({ by: "ana" });
    clock.now += MINUTE;
    expect((await admin.approval(id)).stages[1].approvedBy).toEqual(["m2"]);
    expect(await release()).toBe("allow");
  });
});

test("eligibility specifies whether an approval would count, and whether there is one to retract", async () => {
  const { admin, id, approve } = await createPendingCall();
  expect(await admin.eligibility(id, manager("m1"))).toEqual({ canApprove: true, canRetract: false });
  await approve(manager("m1"));
  const reviewers = [manager("m1"), manager("m2"), { by: "bob" }, { by: "ana" }];
  expect(await Promise.all(reviewers.map((reviewer) => admin.eligibility(id, reviewer)))).toEqual([
    { canApprove: false, canRetract: true, reason: expect.stringContaining("approved already") },
    { canApprove: false, canRetract: false, reason: "Each stage that m2 may approve is met already." },
    { canApprove: false, canRetract: false, reason: expect.stringContaining("may not approve") },
    { canApprove: true, canRetract: false },
  ]);
});
