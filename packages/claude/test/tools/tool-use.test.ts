import { describe, expect, it, vi } from "vitest";
import { runToolUse } from "../../src/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import { IMAGE } from "../runner-helpers.ts";

const createPayCall = (id, amount) => createToolUse(id, "pay", { amount });

describe("runToolUse", () => {
  it("sends blocks unchanged, and other data as JSON", async () => {
    const { guard } = createFixture({ pay: {} });
    const getContent = async (result) =>
      (await runToolUse(createPayCall("a", 1), guard, () => result)).content;
    expect(await getContent([IMAGE])).toEqual([IMAGE]);
    expect(await getContent([{ type: "refund" }])).toBe('[{"type":"refund"}]');
    expect(await getContent([])).toBe("[]");
    expect(await getContent(null)).toBe("null");
    expect(await getContent(undefined)).toBe("");
  });

  it("blocks a call with an unknown option", async () => {
    const handler = vi.fn();
    const result = await runToolUse(createPayCall("a", 1), createFixture({ pay: {} }).guard, handler, {
      needs_approval: true,
    });
    expect(result).toMatchObject({ is_error: true, content: expect.stringContaining("needs_approval") });
    expect(handler).not.toHaveBeenCalled();
  });

  it("runs a keyed call once", async () => {
    const { guard } = createFixture({ pay: {} });
    const handler = vi.fn(() => "Paid.");
    const attempt = () => runToolUse(createPayCall("a", 1), guard, handler, { idempotencyKey: "job-7" });
    const expected = { type: "tool_result", tool_use_id: "a", content: "Paid." };
    expect([await attempt(), await attempt()]).toEqual([expected, expected]);
    expect(handler).toHaveBeenCalledOnce();
  });

  it("returns a notice for a result that cannot be serialized", async () => {
    const cycle = {};
    cycle.self = cycle;
    const result = await runToolUse(createPayCall("a", 1), createFixture({ pay: {} }).guard, () => cycle);
    expect(result.content).toContain("The call ran");
  });
});
