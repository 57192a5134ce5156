import { tool, toolSearch, wrapLanguageModel } from "ai";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governApproval, governMiddleware, governTools } from "../../src/index.ts";
import {
  CARD_NUMBER,
  createCall,
  createFixture,
  createRefundCall,
  createScriptedModel,
  getLastResultTexts,
  runners,
} from "../helpers.ts";

const prompt = "Go on.";
const inputSchema = z.object({ query: z.string() });
const providerTool = { type: "provider", id: "mock.search", args: {}, inputSchema };
const unwrappableTools = {
  web_search: { ...providerTool, isProviderExecuted: true, supportsDeferredResults: true },
  open_page: tool({ inputSchema }),
  find_tools: toolSearch(),
};
const acknowledge = Object.keys(unwrappableTools);
const NOT_SECRET = { require: [{ that: 'args.query != "secret"' }] };

it.each(acknowledge)("rejects %s at set-up until it is acknowledged", (name) => {
  const { guard } = createFixture({ "*": {} });
  const others = { acknowledge: acknowledge.filter((other) => other !== name) };
  expect(() => governTools(unwrappableTools, guard, others)).toThrow(`acknowledge: ["${name}"]`);
  expect(governTools(unwrappableTools, guard, { acknowledge }).open_page).not.toHaveProperty("execute");
});

describe.each(["generateText", "streamText"])("%s", (name) => {
  const run = runners[name];

  it("blocks a provider-defined tool that runs locally", async () => {
    const { guard, executedAmounts } = createFixture({ shell: NOT_SECRET });
    const shell = {
      ...providerTool,
      isProviderExecuted: false,
      execute: ({ query }) => executedAmounts.push(query),
    };
    const model = createScriptedModel(
      [createCall("shell", { query: "secret" })],
      [createCall("shell", { query: "ls" })],
    );
    await run({ model, prompt, tools: governTools({ shell }, guard) });
    expect(executedAmounts).toEqual(["ls"]);
  });

  it.each([
    ["no", undefined],
    ["a bare", () => undefined],
  ])(
    "evaluates a client tool once with %s toolApproval, and ends the run on a block",
    async (_, toolApproval) => {
      const { guard, admin } = createFixture({ open_page: NOT_SECRET });
      const tools = governTools(unwrappableTools, guard, { acknowledge });
      const open = (query) =>
        run({
          model: createScriptedModel([createCall("open_page", { query })]),
          prompt,
          tools,
          toolApproval,
        });
      await open("news");
      await expect(open("secret")).rejects.toMatchObject({ rule: "require" });
      expect(await admin.events()).toMatchObject([{ resultUnseen: true }, { verdict: "block" }]);
    },
  );

  it("denies a client's tool through governApproval, though the call itself is passed on", async () => {
    const { guard, getVerdicts } = createFixture({ open_page: NOT_SECRET });
    const tools = governTools(unwrappableTools, guard, { acknowledge });
    const model = createScriptedModel(
      [createCall("open_page", { query: "secret" })],
      [createCall("open_page", { query: "news" }, "b")],
    );
    const { parts } = await run({ model, prompt, tools, toolApproval: governApproval(tools) });
    expect(getLastResultTexts(model)).toEqual([expect.stringContaining("did not run")]);
    expect(await getVerdicts()).toEqual(["require", "allow"]);
    expect(parts).toContainEqual(expect.objectContaining({ type: "tool-call", input: { query: "secret" } }));
  });

  it("evaluates a tool search, and governs what it finds", async () => {
    const { guard, executedAmounts, createRefundTool, getVerdicts } = createFixture({
      find_tools: {},
      issue_refund: { max_amount: 100 },
    });
    const plain = { find_tools: toolSearch(), issue_refund: createRefundTool({ deferLoading: true }) };
    const model = createScriptedModel(
      [createCall("find_tools", { query: "issue_refund" }, "a")],
      [createRefundCall(500)],
      [createRefundCall(5)],
    );
    await run({ model, prompt, tools: governTools(plain, guard, { acknowledge }) });
    expect([executedAmounts, await getVerdicts()]).toEqual([[5], ["allow", "max_amount", "allow"]]);
  });

  it("governs a caller once it is bound, and the tools that it calls", async () => {
    const { guard, executedAmounts, createRefundTool, getVerdicts } = createFixture({
      code: NOT_SECRET,
      issue_refund: { max_amount: 100 },
    });
    const bind = ({ issue_refund }) =>
      tool({
        inputSchema,
        execute: ({ query }, step) => issue_refund.execute({ amount: Number(query) }, step),
      });
    const code = Object.defineProperty(
      tool({ inputSchema, execute: () => "unbound" }),
      "experimental_toolCaller",
      {
        value: { type: "local", bind },
      },
    );
    await run({
      model: createScriptedModel(...["secret", "500", "5"].map((query) => [createCall("code", { query })])),
      prompt,
      tools: governTools({ code, issue_refund: createRefundTool() }, guard),
      experimental_toolCallers: { issue_refund: ["code"] },
    });
    expect([executedAmounts, await getVerdicts()]).toEqual([
      [5],
      ["require", "allow", "max_amount", "allow", "allow"],
    ]);
  });

  it("denies, through governApproval, a tool that was added to the governed ones", async () => {
    const { guard, executedAmounts, createRefundTool } = createFixture({ "*": {} });
    const toolApproval = governApproval(governTools({}, guard));
    await run({
      model: createScriptedModel([createRefundCall(5)]),
      prompt,
      tools: { issue_refund: createRefundTool() },
      toolApproval,
    });
    expect(executedAmounts).toEqual([]);
  });

  describe("a provider-executed call", () => {
    const createSearchCall = (query, overrides?) =>
      createCall("web_search", { query }, "a", { providerExecuted: true, ...overrides });
    const createSearchResult = (result, overrides?) => ({
      type: "tool-result",
      toolCallId: "a",
      toolName: "web_search",
      result,
      ...overrides,
    });

    async function runScenario(rules, ...responses) {
      const { guard, admin } = createFixture(rules);
      const mock = createScriptedModel(...responses);
      let steps = [];
      const { parts, messages } = await run({
        model: wrapLanguageModel({ model: mock, middleware: governMiddleware(guard, { user: "ana" }) }),
        prompt,
        tools: governTools(unwrappableTools, guard, { acknowledge }),
        include: { responseBody: true },
        onEnd: (end) => {
          steps = end.steps.map(({ response }) => response.body);
        },
      });
      return { events: await admin.events(), serializedOutput: JSON.stringify([parts, messages, steps]) };
    }

    it("is redacted, and its preliminary results are dropped", async () => {
      const response = [
        createSearchCall("cards"),
        createSearchResult(CARD_NUMBER, { preliminary: true }),
        createSearchResult({ page: `Pay with ${CARD_NUMBER}` }),
      ];
      const { events, serializedOutput } = await runScenario(
        { web_search: { redact: ["card_number"] } },
        response,
      );
      expect(events).toMatchObject([{ type: "observed", verdict: "allow", user: "ana", input: prompt }]);
      expect(serializedOutput).toContain("Pay with [redacted]");
      expect(serializedOutput).not.toContain(CARD_NUMBER);
    });

    it.each([
      ["against a rule", [[createSearchCall("secret"), createSearchResult("the plans")]], "require"],
      ["in an earlier step", [[createSearchCall("secret")], [createSearchResult("the plans")]], "require"],
      [
        "with a tool that nobody listed",
        [
          [
            createSearchCall("x", { toolName: "mcp.drop", dynamic: true }),
            createSearchResult("the plans", { toolName: "mcp.drop", dynamic: true }),
          ],
        ],
        "declared_tools",
      ],
    ])("%s is withheld, and reported as already run", async (_, responses, rule) => {
      const { events, serializedOutput } = await runScenario({ web_search: NOT_SECRET }, ...responses);
      expect(events).toMatchObject([{ type: "observed", rule }]);
      expect(serializedOutput).toContain("had already run");
      expect(serializedOutput).not.toContain("the plans");
    });
  });
});
