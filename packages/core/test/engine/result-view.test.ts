import { expect, test } from "vitest";
import { createAdmin, createGuard, definePolicy, memoryStore } from "../../src/index.ts";

const toBlock = (text) => ({ type: "text", text });
const IMAGE = { type: "image", data: "AAAA", mimeType: "image/png" };
const SECRET = '{"secret":true}';

async function checkCompletion(look, completion) {
  const store = memoryStore();
  const policy = definePolicy({ version: 1, agents: { support: { declared_tools: { look } } } });
  const guard = createGuard({ policy, store });
  const checked = await guard.postCheck(await guard.preCheck({ tool: "look", args: {} }), completion);
  const [, after, ...others] = await createAdmin({ store }).events();
  expect([after.verdict, after.rule, others]).toEqual([checked.verdict, checked.rule, []]);
  return checked.rule ?? checked.verdict;
}

test.each([
  [{ content: [toBlock(SECRET)], structuredContent: { ok: true } }, "withhold_if"],
  [{ content: [IMAGE, toBlock(SECRET)] }, "withhold_if"],
  [{ content: [{ type: "resource", resource: { uri: "a:b", text: SECRET } }] }, "withhold_if"],
  [{ content: [toBlock("Done."), toBlock("{}")], structuredContent: { ok: true } }, "allow"],
])("withhold_if reads the text in %j", async (result, expected) => {
  expect(await checkCompletion({ withhold_if: "has(result.secret)" }, { result })).toBe(expected);
});

test.each([
  ["notes", { content: "notes" }, "allow"],
  ["secret notes", { result: "secret notes" }, "withhold_if"],
  ["notes", { content: "secret notes" }, "withhold_if"],
  ["notes", { content: "notes", more: "secret" }, "withhold_if"],
])(
  "a rule for the text %j decides beside %j only if that wraps it",
  async (content, structuredContent, expected) => {
    const result = { content: [toBlock(content)], structuredContent };
    expect(await checkCompletion({ withhold_if: 'result.contains("secret")' }, { result })).toBe(expected);
  },
);

test.each([
  [{ redact: [{ field: "pin" }] }, "invalid_result"],
  [{ redact: [{ field: "other" }] }, "allow"],
  [{ redact: [{ field: "pin" }], withhold_if: "result.pin > 0" }, "withhold_if"],
])("a result that must fit a schema after %j is recorded as it is delivered", async (rule, expected) => {
  expect(
    await checkCompletion(rule, { result: { pin: 1 }, fits: ({ pin }) => typeof pin === "number" }),
  ).toBe(expected);
});
