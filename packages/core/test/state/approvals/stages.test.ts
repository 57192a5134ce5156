import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UNNAMED_APPROVER } from "../../../src/adapter.ts";
import { matchAnswers } from "../../../src/state/approvals/counting.ts";
import { createFixture, createPolicy, getVerdict, HOUR, MINUTE, START } from "../../fixture.ts";
import { CUSTOMER, createPendingCall, MANAGER, manager } from "./fixture.ts";

describe("stages", () => {
  test("two managers do not replace the customer", async () => {
    const { approve, release } = await createPendingCall();
    await approve(manager("m1"));
    expect(await approve(manager("m2"))).toMatchObject({
      status: "pending",
      needed: 2,
      stages: [
        { name: "customer", count: 1, approvedBy: [] },
        { name: "manager", count: 1, approvedBy: ["m1"] },
      ],
    });
    expect(await release()).toBe("ask needs_approval");
    await approve({ by: "ana" });
    expect(await release()).toBe("allow");
  });

  test("an earlier answer moves to another stage to make room for a later one", async () => {
    const { approve, release } = await createPendingCall({ approvers: [MANAGER, CUSTOMER] });
    expect((await approve(manager("ana"))).status).toBe("pending");
    expect((await approve(manager("m1"))).stages).toMatchObject([
      { approvedBy: ["m1"] },
      { approvedBy: ["ana"] },
    ]);
    expect(await release()).toBe("allow");
  });

  test("the matching has the size that an exhaustive search finds", () => {
    const searchMaximum = (capacities, [answer, ...rest]) => {
      if (!answer) return 0;
      const sizes = answer.stageIndexes
        .filter((index) => capacities[index] > 0)
        .map((index) => 1 + searchMaximum(capacities.with(index, capacities[index] - 1), rest));
      return Math.max(searchMaximum(capacities, rest), ...sizes);
    };
    const counts = fc.array(fc.integer({ min: 1, max: 2 }), { minLength: 4, maxLength: 4 });
    const answers = fc.array(fc.record({ stageIndexes: fc.shuffledSubarray([0, 1, 2, 3]) }), {
      maxLength: 7,
    });
    const property = fc.property(counts, answers, (capacities, each) => {
      const matching = matchAnswers(
        capacities.map((count) => ({ count })),
        each,
      );
      expect(new Set(matching.flat()).size).toBe(matching.flat().length);
      expect(matching.flat()).toHaveLength(searchMaximum(capacities, each));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("a person who is eligible for no stage is told what each requires", async () => {
    const { approve } = await createPendingCall();
    await expect(approve({ by: "bob" })).rejects.toMatchObject({
      code: "forbidden",
      message: expect.stringMatching(/^bob may not approve this call\..*\(customer\), or .*\(manager\)/),
    });
  });

  test("if no stage applies, one approval from anyone is needed", async () => {
    const { approve, release } = await createPendingCall({ approvers: [MANAGER] }, { amount: 40 });
    await approve({ by: UNNAMED_APPROVER });
    expect(await release()).toBe("allow");
  });

  test.each(["args.missing > 1", "args.amount"])("the `when` %s blocks the call", async (when) => {
    const { guard, admin } = createFixture({
      pay: { needs_approval: true, approvers: [CUSTOMER, { when }] },
    });
    const outcome = await guard.preCheck({ tool: "pay", args: { amount: 1 }, user: "ana" });
    expect(outcome).toMatchObject({ verdict: "block", rule: "needs_approval" });
    expect(await admin.approvals()).toEqual([]);
  });

  test("`{ count, that }` in another entry constrains every stage and the total", async () => {
    const every_tool = { approvers: { count: 2, that: "approver.id != user" } };
    const { approve } = await createPendingCall({ approvers: [MANAGER] }, undefined, {
      clerk: { every_tool },
    });
    await expect(approve(manager("ana"))).rejects.toMatchObject({ code: "forbidden" });
    expect((await approve(manager("m1"))).status).toBe("pending");
    expect((await approve({ by: "bob" })).status).toBe("approved");
  });

  test("`when` and `that` can use variables, in an admin that has no policy", async () => {
    const variables = { large: "amount > 100", boss: '"m1"' };
    const approvers = [CUSTOMER, { when: "variables.large", that: "approver.id == variables.boss" }];
    const { approve, release } = await createPendingCall({ approvers }, { amount: 40 }, { variables });
    await approve({ by: "ana", args: { amount: 400 } });
    await approve({ by: "m1" });
    expect(await release()).toBe("allow");
  });

  test("an edit adds the stages that now apply", async () => {
    const { approve, release } = await createPendingCall({}, { amount: 40 });
    expect(await approve({ by: "ana", args: { amount: 400 } })).toMatchObject({
      status: "pending",
      needed: 2,
    });
    expect(await release()).toBe("ask needs_approval");
  });

  test("an edit that removes its author's stage stands, and still needs the other stage", async () => {
    const { approve, release } = await createPendingCall();
    await expect(approve({ by: "bob", args: { amount: 90 } })).rejects.toMatchObject({ code: "forbidden" });
    const edited = await approve({ ...manager("m1"), args: { amount: 90 } });
    expect(edited).toMatchObject({ status: "pending", needed: 1, answers: [], args: { amount: 90 } });
    await approve({ by: "ana" });
    expect(await release()).toBe("allow");
  });

  test("a stage that the policy has gained since blocks the release", async () => {
    const { approve, release, store } = await createPendingCall({ approvers: [CUSTOMER] });
    await approve({ by: "ana" });
    const { guard } = createFixture(
      { pay: { needs_approval: true, approvers: [CUSTOMER, MANAGER] } },
      { store },
    );
    expect(await release(guard)).toBe("block needs_approval");
  });

  test.each([
    [[CUSTOMER, CUSTOMER], /Two stages are named "customer"/],
    [[], /"approvers" is empty/],
    [[{ when: 'approver.id == "a"' }], /"approver" cannot be used here/],
    [[{ when: 'within(args.path, "/a")' }], /within\(\) cannot be used in approvers.when/],
    [[{ name: "a", cuont: 2 }], /Unknown key "cuont"/],
  ])("the stages %j do not load", (approvers, message) => {
    expect(() => createPolicy({ pay: { needs_approval: true, approvers } })).toThrow(message);
  });
});

test("a tool's approval_timeout replaces its agent's", async () => {
  const tools = { pay: { needs_approval: true, approval_timeout: "36h" }, send: { needs_approval: true } };
  const { guard, clock } = createFixture(tools, { policy: { clerk: { approval_timeout: "5m" } } });
  const [pay, send] = ["pay", "send"].map((tool) => ({ tool, args: {}, resumeKey: tool }));
  expect((await guard.hold(pay)).approval.expiresAt).toBe(START + 36 * HOUR);
  expect((await guard.hold(send)).approval.expiresAt).toBe(START + 5 * MINUTE);
  clock.now += 35 * HOUR;
  expect(await getVerdict(guard.preCheck(pay))).toBe("ask needs_approval");
  expect(await getVerdict(guard.preCheck(send))).toBe("block needs_approval");
});
