import { afterEach, describe, expect, it, vi } from "vitest";
import { createCall, createFixture, createTextResult, DEFAULT_RULES } from "./helpers.ts";

afterEach(() => void vi.useRealTimers());

describe("a turn", () => {
  async function countBlockedRepeats(ms, times) {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { sendFromClient, respond, clientInbox, listOutcomes } = createFixture(DEFAULT_RULES, {
      hooks: { agent: { loops: { repeats: 20 } } },
    });
    for (let id = 0; id < times; id++) {
      await sendFromClient(createCall(id, "read"));
      if (clientInbox.length === id) await respond(createTextResult("Done."));
      vi.advanceTimersByTime(ms);
    }
    return (await listOutcomes()).filter((entry) => entry === "repeats").length;
  }

  it("limits a loop", async () => expect(await countBlockedRepeats(1000, 25)).toBe(5));
  it("ends after an idle period", async () => expect(await countBlockedRepeats(30_000, 25)).toBe(0));
  it("ends at its maximum age, so that a busy client never exhausts its calls", async () =>
    expect(await countBlockedRepeats(20_000, 300)).toBe(0));
});
