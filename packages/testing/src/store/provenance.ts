import { createGuard, definePolicy, type Guard, type Identity } from "@checkrein/core";
import { runCaseFile } from "@checkrein/core/cases";
import type { Store } from "@checkrein/core/store";
import { describe, expect, it } from "vitest";

const policy = definePolicy({
  version: 1,
  agents: {
    assistant: {
      declared_tools: {
        search: {},
        send: { provenance: [{ argument: "to", from: ["user", { tool: "search", field: "id" }] }] },
      },
    },
  },
});

const CALLER = { user: "ana", conversation: "c1" };

function createIds(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}-${index}`);
}

async function returnIds(guard: Guard, id: string[], identity?: Identity): Promise<void> {
  const outcome = await guard.run({ tool: "search", args: {}, ...CALLER, ...identity }, () => ({ id }));
  expect(outcome.verdict).toBe("allow");
}

async function checkValues(guard: Guard, to: string[], identity?: Identity): Promise<string> {
  const { verdict, rule } = await guard.run(
    { tool: "send", args: { to }, ...CALLER, ...identity },
    () => "sent",
  );
  return rule ?? verdict;
}

export function describeProvenance(
  open: () => Promise<Store>,
  openTwice: () => Promise<[Store, Store]>,
): void {
  async function openGuards(): Promise<[Guard, Guard]> {
    const [first, second] = await openTwice();
    return [createGuard({ policy, store: first }), createGuard({ policy, store: second })];
  }

  describe("provenance", () => {
    it("passes its cases", async () => {
      const results = await runCaseFile(new URL("../../cases/provenance.yaml", import.meta.url), {
        store: open,
      });
      expect(results.filter(({ passed }) => !passed)).toEqual([]);
      expect(results).toHaveLength(4);
    });

    it("loses no source of concurrent calls", async () => {
      const [first, second] = await openGuards();
      const batches = createIds("batch", 12).map((batch) => createIds(batch, 30));
      const phrases = createIds("ship to 12 Elm Street, Apt", 12);
      await Promise.all(
        batches.map((ids, index) => returnIds(index % 2 ? first : second, ids, { input: phrases[index] })),
      );
      expect(await checkValues(first, [...batches.flat(), ...phrases])).toBe("allow");
    });

    it("keeps a result of 20,000 values and a history of 1,000 messages", async () => {
      const [first, second] = await openGuards();
      await returnIds(first, createIds("id", 20_000), {
        userMessages: createIds("Please pay invoice", 1000),
      });
      expect(await checkValues(second, ["id-0", "id-19999", "please pay invoice-0"])).toBe("allow");
      expect(await checkValues(second, ["id-20000"])).toBe("provenance");
    });

    it("has no source after pruning, except the messages that a call carries", async () => {
      const store = await open();
      const guard = createGuard({ policy, store });
      const userMessages = ["Write to kim."];
      await returnIds(guard, ["lee"], { userMessages });
      await store.prune(Date.now() + 60_000);
      expect([await checkValues(guard, ["lee"]), await checkValues(guard, ["kim"])]).toEqual([
        "provenance",
        "provenance",
      ]);
      expect(await checkValues(guard, ["kim"], { userMessages })).toBe("allow");
    });
  });
}
