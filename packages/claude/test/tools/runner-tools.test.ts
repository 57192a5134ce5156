import { BetaAbstractComputerToolset20260801 } from "@anthropic-ai/sdk/helpers/beta/toolsets";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { governTools, SetupError } from "../../src/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse, getResultText } from "../messages-server.ts";
import { IMAGE, runRunner } from "../runner-helpers.ts";

const createPayTool = (run, amount = z.number()) =>
  betaZodTool({ name: "pay", description: "Pays.", inputSchema: z.object({ amount }), run });
const createPayCall = (id, amount) => createToolUse(id, "pay", { amount });

describe("governTools", () => {
  it("marks only a block and a withheld result as errors", async () => {
    const { guard } = createFixture({ pay: { max_amount: 10, withhold_if: "amount == 2" } });
    const { results } = await runRunner(governTools([createPayTool(() => "Paid.")], guard), [
      [createPayCall("a", 1), createPayCall("b", 2), createPayCall("c", 11)],
    ]);
    expect(["a", "b", "c"].map((id) => results(id)[0].is_error)).toEqual([undefined, true, true]);
  });

  it("records input that its schema rejects", async () => {
    const run = vi.fn();
    const { guard, admin } = createFixture({ pay: {} });
    const { results } = await runRunner(governTools([createPayTool(run)], guard), [
      [createPayCall("a", "lots")],
    ]);
    expect(getResultText(results("a")[0])).toMatch(/did not run.*amount: .*number/);
    expect(await admin.events()).toMatchObject([{ rule: "invalid_call", args: { amount: "lots" } }]);
    expect(run).not.toHaveBeenCalled();
  });

  it("parses once, under two guards that both apply", async () => {
    const run = vi.fn(() => "Paid.");
    const inCents = createPayTool(
      run,
      z.number().overwrite((dollars) => dollars * 100),
    );
    const [inner, outer] = [
      createFixture({ pay: { max_amount: 200 } }),
      createFixture({ pay: { max_amount: 300 } }),
    ];
    const tools = governTools(governTools([inCents], inner.guard), outer.guard);
    await runRunner(tools, [
      [createPayCall("a", 2)],
      [createPayCall("b", 3)],
      [createPayCall("c", 4)],
      [createPayCall("d", "lots")],
    ]);
    expect(run.mock.calls).toMatchObject([[{ amount: 200 }, { toolUse: { id: "a" } }]]);
    expect(await inner.getLog()).toContain("before pay max_amount");
    expect((await outer.getLog()).slice(-2)).toEqual(["before pay max_amount", "before pay invalid_call"]);
  });

  it("redacts the blocks of a result and of a ToolError, and keeps their images", async () => {
    const blocks = (text) => [{ type: "text", text }, IMAGE];
    const run = ({ amount }) => {
      if (amount > 1) throw new ToolError(blocks("Ask ana@example.com"));
      return blocks("Ask ana@example.com");
    };
    const { guard } = createFixture({ pay: { redact: ["email"] } });
    const { results } = await runRunner(governTools([createPayTool(run)], guard), [
      [createPayCall("a", 1), createPayCall("b", 2)],
    ]);
    expect(results("a")[0].content).toEqual(blocks("Ask [redacted]"));
    expect(results("b")).toMatchObject([{ content: blocks("Ask [redacted]"), is_error: true }]);
  });

  it("sends the model the same definitions", async () => {
    const tools = [{ ...createPayTool(() => ""), strict: true }];
    const sent = async (list) => (await runRunner(list, [])).requests[0].tools;
    expect(await sent(governTools(tools, createFixture({ pay: {} }).guard))).toEqual(await sent(tools));
  });

  it("governs each member of a toolset", async () => {
    const typed = [];
    class Computer extends BetaAbstractComputerToolset20260801 {
      async type_(_context, { text }) {
        typed.push(text);
      }
    }
    const { guard, getLog } = createFixture({
      "computer.type": { require: [{ that: 'args.text == "hello"' }] },
    });
    const type = (id, text) => [createToolUse(id, "type", { text }, { toolset_name: "computer" })];
    const computer = new Computer({ confirm: () => true });
    const { results, requests } = await runRunner(governTools([computer], guard), [
      type("a", "bye"),
      type("b", "hello"),
    ]);
    expect(typed).toEqual(["hello"]);
    expect(results("a")).toMatchObject([{ is_error: true, toolset_name: "computer" }]);
    expect(requests[0].tools).toEqual([computer.toJSON()]);
    expect(await getLog()).toEqual([
      "before computer.type require",
      "before computer.type allow",
      "after computer.type succeeded",
    ]);
  });

  it.each([
    ["web_search", { type: "web_search_20250305", name: "web_search" }],
    ["crm", { type: "mcp_toolset", mcp_server_name: "crm" }],
  ])("rejects %s, which runs at Anthropic, until it is acknowledged", (name, tool) => {
    const { guard } = createFixture({ "*": {} });
    expect(() => governTools([tool], guard)).toThrow(SetupError);
    expect(governTools([tool], guard, { acknowledge: [name] })).toEqual([tool]);
  });
});
