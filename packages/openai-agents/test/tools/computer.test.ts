import { computerTool, run } from "@openai/agents";
import { describe, expect, it } from "vitest";
import { governTools } from "../../src/index.ts";
import { ANA, createAgent, createGuardFixture, getLastRequest, resumeRun } from "../helpers.ts";

describe("a computer", () => {
  const createTypeCall = (text) => ({
    type: "computer_call",
    callId: text,
    status: "completed",
    actions: [{ type: "wait" }, { type: "type", text }],
  });
  function createComputerFixture(rules) {
    const governed = createGuardFixture({ computer_use_preview: rules });
    const typed = [];
    const computer = {
      ...Object.fromEntries(
        ["click", "doubleClick", "drag", "keypress", "move", "scroll"].map((name) => [name, () => {}]),
      ),
      environment: "browser",
      dimensions: [1, 1],
      wait() {},
      type: (text) => typed.push(text),
      screenshot: () => "png",
    };
    return { ...governed, typed, tools: governTools([computerTool({ computer })], governed.guard) };
  }
  const require = [{ that: 'args.actions.all(a, a.type != "type" || a.text != "secret")' }];

  it("has the actions of one call evaluated together", async () => {
    const { tools, typed, listVerdicts } = createComputerFixture({ require });
    const agent = createAgent(tools, [createTypeCall("hello")], [createTypeCall("secret")]);
    await run(agent, "Go.");
    expect([typed, await listVerdicts()]).toEqual([["hello"], ["allow", "require"]]);
    expect(getLastRequest(agent)).toContain("did not run");
  });

  it("runs an approved call once, and nothing on a standing approval", async () => {
    const { tools, typed, listVerdicts } = createComputerFixture({ require, needs_approval: true });
    const { state } = await run(createAgent(tools, [createTypeCall("hello")]), "Go.");
    await resumeRun(createAgent(tools, [createTypeCall("secret")]), state, (saved, [item]) =>
      saved.approve(item, { alwaysApprove: true }),
    );
    await resumeRun(createAgent(tools), state);
    expect([typed, await listVerdicts()]).toEqual([["hello"], ["allow", "cancelled"]]);
  });

  it("rejects at set-up a rule about its result", () => {
    expect(() => createComputerFixture({ redact: ["email"] })).toThrow(/redact would not apply/);
  });

  it.each([{}, { redact: ["email"] }])(
    "runs a call once under two guards on one store, with %j",
    async (rules) => {
      const { tools, typed, store } = createComputerFixture({});
      const outer = createGuardFixture({ computer_use_preview: { require, ...rules } }, { store });
      await run(
        createAgent(
          governTools(tools, outer.guard, { acknowledge: ["computer_use_preview"] }),
          [createTypeCall("hello")],
          [createTypeCall("secret")],
        ),
        "Go.",
      );
      expect(typed).toEqual(["hello"]);
    },
  );

  it("runs nothing after the user has sent another message", async () => {
    const { tools, typed } = createComputerFixture({ needs_approval: true });
    const { state } = await run(createAgent(tools, [createTypeCall("hello")]), "Go.", { context: ANA });
    await run(createAgent(tools), "No, leave it.", { context: ANA });
    const agent = createAgent(tools);
    await resumeRun(agent, state);
    expect([typed, getLastRequest(agent)]).toEqual([[], expect.stringContaining("wrote again")]);
  });
});
