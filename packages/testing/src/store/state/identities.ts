import { describe, expect, it } from "vitest";
import { by, type Fixture } from "./fixture.ts";

const CARDS = ["4242424242424242", "4000056655665556"] as const;
const PHONES = ["+4917655501006", "+4917655501014"] as const;
const SECRETS = [`ghp_${"a1B2c3D4e5F6".repeat(3)}`, `ghp_${"f6E5d4C3b2A1".repeat(3)}`] as const;

export function describeIdentities(createFixture: () => Promise<Fixture>): void {
  describe.each([PHONES, CARDS, SECRETS])("the ids %s and %s", (first, second) => {
    it("stay distinct in events and filters", async () => {
      const fixture = await createFixture();
      for (const id of [first, second])
        await fixture.runCall(
          { pay: {} },
          "pay",
          { n: id === first ? 1 : 2 },
          { user: id, conversation: id },
        );
      const events = await fixture.admin.events();
      const isLoggedVerbatim = first === PHONES[0];
      expect(JSON.stringify(events).includes(first)).toBe(isLoggedVerbatim);
      for (const filter of [{ user: first }, { conversation: first }, { user: events[0]?.user }]) {
        expect(await fixture.admin.events(filter)).toMatchObject([{ args: { n: 1 } }, { args: { n: 1 } }]);
      }
    });

    it("stay distinct in approvals, `approvers.that` and kill scopes", async () => {
      const fixture = await createFixture();
      const { admin } = fixture;
      const approvers = { that: 'approver.id != user && "a" in facts.orders' };
      const tools = {
        look: { remember: { as: "orders", key: "args.id" } },
        pay: { needs_approval: true, approvers },
      };
      const guard = fixture.createGuard(tools);
      const ids: string[] = [];
      for (const id of [first, second]) {
        await fixture.runCall(tools, "look", { id: "a" }, { user: id, conversation: id });
        ids.push(
          (await guard.hold({ tool: "pay", args: {}, user: id, conversation: id, resumeKey: id }))?.id ?? "",
        );
      }
      const [firstApproval = ""] = ids;
      await expect(admin.approve(firstApproval, { by: first })).rejects.toMatchObject({ code: "forbidden" });
      await expect(admin.approve(firstApproval, { by, reportedBy: first })).rejects.toMatchObject({
        code: "forbidden",
      });
      await admin.approve(firstApproval, { by: second });

      await admin.kill({ user: second, by });
      const approvals = await Promise.all(ids.map((id) => admin.approval(id)));
      expect(approvals).toMatchObject([{ status: "approved" }, { status: "voided" }]);
      expect(await fixture.runCall(tools, "look", { id: "a" }, { user: first })).toBe("allow");
      await admin.kill({ user: approvals[0]?.user, by });
      expect(await fixture.runCall(tools, "look", { id: "a" }, { user: first })).toBe("killed");
    });
  });
}
