import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { readDocument } from "../../../src/policy/loading/document.ts";
import {
  createPolicyFromValue,
  definePolicy,
  loadPolicy,
  parsePolicy,
} from "../../../src/policy/loading/load.ts";
import { PolicyError } from "../../../src/policy/loading/policy-error.ts";

const HEADER = "version: 1\nagents:\n  support:\n    declared_tools:\n";
const createPolicyText = (...lines) => HEADER + lines.map((line) => `      ${line}\n`).join("");
const parseTools = (text) => parsePolicy(text).definition.agents.support.declared_tools;

const POLICY = `${createPolicyText(
  "look_up: { read_only: true, remember: { as: orders, key: result.id } }",
  "remboursé:",
  "  max_amount: 1000 # euros",
  "  require:",
  "    - { that: args.id in facts.orders, else: Look it up first. }",
  "  limits: [{ name: daily, sum: amount, by: user, per: 24h, max: 2000 }]",
  "  needs_approval: amount > 100",
  "  approvers: { that: approver.id != user }",
  "  transition: { workflow: order, key: args.id, to: refunded }",
)}workflows:\n  order: { initial: open, transitions: { open: [refunded] } }\n`;

function catchPolicyError(load) {
  try {
    load();
  } catch (error) {
    if (error instanceof PolicyError) return error;
    throw error;
  }
  throw new Error("Expected a PolicyError, but the policy loaded.");
}

describe("an error has one message, with its line and a fix", () => {
  test.each([
    ["pay: { max_ammount: 5 }", /Unknown key "max_ammount". Did you mean "max_amount"\?/],
    ["pay: { remember: { as: a, key: args.id, vaule: result } }", /Did you mean "value"/],
    ["pay: { read_only: yes }", /must be true or false/],
    ["pay: { risk: hihg }", /Did you mean "high"/],
    ["pay: { redact: [card] }", /must be .*card_number/],
    ["pay: { labels: untrusted }", /must be a list/],
    ["pay: { max_amount: }", /has no value/],
    ["pay: { max_amount: -1 }", /at least 0/],
    ["pay: { max_amount: .inf }", /not Infinity/],
    ["pay: { max_amount: 5, max_amount: 50 }", /defined twice/],
    ["pay: { max_amount: 1,000 }", /comma before 000 splits a number/],
    ["pay: { max_amount: 1,500.50, risk: low }", /splits a number/],
    ["pay: { max_amount: $500 }", /a string, not a number/],
    ['pay: { max_amount: "500" }', /a string, not a number/],
    ["pay: { limits: [{ name: a, max: '500' }] }", /a string, not a number/],
    ["pay: { limits: [{ name: a, max: 5, per: 1 day }] }", /such as 30s/],
    ["pay: { require: [{ that: args.ok, else: Stop, then ask. }] }", /put that value in quotes/],
    ["pay: { needs_approval: ! args.small }", /tag.*single quotes/],
    ["pay: { needs_approval: !args.small }", /tag.*single quotes/],
    ["*: {}", /alias.*in quotes/],
    ["*_admin: {}", /in quotes/],
    ["pay: { labels: [*x] }", /alias.*in quotes/],
    ["pay: { needs_approval: amount > }", /not valid at character 9/],
    ["pay: { needs_approval: amount = 5 }", /Compare with ==/],
    ["pay: { needs_approval: amount > 5 and args.x }", /Write &&/],
    ["pay: { needs_approval: yes }", /Did you mean true or false/],
    ["pay: { needs_approval: amuont > 5 }", /Unknown variable "amuont". Did you mean amount/],
    [
      "pay: { needs_approval: size(domain(args.to)) > 1 }",
      /Unknown function "domain". Did you mean domains\(a\)/,
    ],
    ["pay: { needs_approval: sum(args.a) > 1 }", /Did you mean a.sum\(\)/],
    ["pay: { needs_approval: args.a.matches('(') }", /missing closing/],
    ["pay: { needs_approval: now - now > duration('1d') }", /such as 24h/],
    ["pay: { needs_approval: result.big }", /only in failed_if/],
    ["pay: { failed_if: approver.id == user }", /only in approvers.that/],
    ["pay: { amount: amount * 2 }", /from itself/],
    ["pay: { needs_approval: args.id in facts.orders }", /Nothing remembers the fact "orders"/],
    ["pay: { needs_approval: amount + 1 }", /can never be true or false/],
    ["pay: { max_amount: amount < 5 }", /can never be a number/],
    ["pay: { transition: { workflow: po, key: args.id, to: done } }", /Unknown workflow "po"/],
    ["pay: { limits: [{ name: a, max: 5, per: 1h }, { name: a, max: 5 }] }", /differ in "per"/],
    ["pay: { limits: [{ name: a, max: 5, by: user }, { name: a, max: 5 }] }", /only some have "by"/],
    ["__proto__: { max_amount: 5 }", /cannot be a name/],
    ["pay: { __proto__: { max_amount: 5 } }", /__proto__/],
  ])("%s", (line, message) => {
    const error = catchPolicyError(() => parsePolicy(createPolicyText(line), "p.yaml"));
    expect(error.message).toMatch(message);
    expect(error.message).toMatch(/^p.yaml:5: [^\n]+$/);
    expect(error.problems[0].excerpt.trim()).toBe(line);
  });

  test.each([
    [createPolicyText("pay:", "  max_amount: 1,000"), /^line 6: "1,000" is a string, not a number/],
    [
      createPolicyText("pay:", "  require:", '    - that: !("untrusted" in labels)'),
      /^line 7: .*tag.*single quotes/,
    ],
    [createPolicyText("pay:", "  require:", '    - that: "a" in labels'), /^line 7: .*single quotes/],
    [POLICY.replace("to: refunded", "to: refundd"), /^line 13: .*Did you mean "refunded"/],
    [POLICY.replace("initial: open", "initial: new"), /^line 15: .*no state "new"/],
    ["version: 1\nagents:\n  support: {}", /^line 3: .*declared_tools: \{ "\*": \{\} \}/],
    ["version: 1\nagents:\n  support:", /^line 3: .*declared_tools: \{ "\*": \{\} \}/],
    ["version: 1\nagents: {}", /^line 2: The policy has no agents/],
    [POLICY.replace("version: 1\n", ""), /Add `version: 1`/],
    [POLICY.replace("version: ", "version:\u00a0"), /^line 1: .*no-break/],
    [`\`\`\`yaml\n${POLICY}\`\`\`\n`, /^line 1: .*Markdown/],
    ["# nothing yet", /starts with `version: 1`/],
    ["version: 1\nagents:\n\tsupport: {}", /^line 3: .*Indent with spaces/],
    [`${POLICY}---\nmode: off\n`, /more than one document/],
    [`${POLICY}"\\e[2J": 1`, /Unknown key "\\u001b\[2J"/],
  ])("in a whole file: %#", (text, message) =>
    expect(catchPolicyError(() => parsePolicy(text)).message).toMatch(message),
  );

  test("all errors are reported together, in line order", () => {
    const text = createPolicyText(
      "a: { needs_approval: usr == 'x' }",
      "b: { risk: 3 }",
      "b: {}",
      "c: { max_amount: 1,000 }",
    );
    expect(catchPolicyError(() => parsePolicy(text)).problems.map(({ line }) => line)).toEqual([5, 6, 7, 8]);
  });
});

describe("formatting does not change the definition", () => {
  const { definition } = parsePolicy(POLICY);

  test.each([
    ["a byte-order mark and Windows line ends", `\uFEFF${POLICY.replaceAll("\n", "\r\n")}`],
    ["blank lines and comments", `---\n${POLICY.replaceAll("\n", "\n\n# note\n")}`],
    ["JSON with tabs", JSON.stringify(definition, null, "\t")],
    ["JSON on one line", JSON.stringify(definition)],
  ])("%s", (_, text) => expect(parsePolicy(text).definition).toEqual(definition));

  test("anchors and merge keys", () => {
    const text = createPolicyText(
      "a: &a { max_amount: 5, risk: low }",
      "b: *a",
      "c: { max_amount: 9, <<: [{ risk: high }, *a] }",
    );
    const a = { max_amount: 5, risk: "low" };
    expect(parseTools(text)).toEqual({ a, b: a, c: { max_amount: 9, risk: "high" } });
  });

  test("a key keeps its source text, and a tool needs no value", () => {
    expect(parseTools(createPolicyText("007:", "null:", "constructor:"))).toEqual({
      "007": {},
      null: {},
      constructor: {},
    });
  });

  test("an old YAML version does not turn off into false", () => {
    expect(parsePolicy(`%YAML 1.1\n---\nmode: off\n${POLICY}`).mode).toBe("off");
  });
});

describe("limits", () => {
  test("thousands of tools may share an anchor", () => {
    const aliases = Array.from({ length: 5000 }, (_, i) => `tool_${i}: { <<: *base, max_amount: ${i} }`);
    const tools = parseTools(createPolicyText("base: &base { require: [{ that: args.ok }] }", ...aliases));
    expect(tools.tool_4999).toEqual({ require: [{ that: "args.ok" }], max_amount: 4999 });
  });

  test.each([
    [
      Array.from({ length: 40 }, (_, i) => `a${i}: &a${i} [${i ? `*a${i - 1}, *a${i - 1}` : 1}]`).join("\n"),
      /aliases expand/,
    ],
    ["a: &a [*a]", /alias/],
    ["[".repeat(20_000) + "]".repeat(20_000), /nested/],
    [`# ${"é".repeat(2 ** 21)}`, /4 MiB/],
  ])("rejects %#", (text, message) =>
    expect(catchPolicyError(() => readDocument(text)).message).toMatch(message),
  );
});

describe("files", () => {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-"));
  afterAll(() => rmSync(directory, { recursive: true }));
  const writePolicyFile = (content) => {
    const file = join(directory, "policy.yaml");
    writeFileSync(file, content);
    return file;
  };

  test("a rule records its file and line", async () => {
    const file = writePolicyFile(POLICY);
    const policy = await loadPolicy(pathToFileURL(file));
    const path = ["agents", "support", "declared_tools", "remboursé", "require", 0];
    expect(policy.locate(path)).toMatchObject({ file, line: 9 });
  });

  test("UTF-16 with a byte-order mark is the same policy, in either byte order", async () => {
    const bytes = () => Buffer.from(`\uFEFF${POLICY}`, "utf16le");
    for (const content of [bytes(), bytes().swap16()])
      expect((await loadPolicy(writePolicyFile(content))).digest).toBe(parsePolicy(POLICY).digest);
  });

  test.each([
    ["deny_tools: [“pay”]", "{}", /:2: .*curly quotes/],
    ["deny_tools: [pay\u00a0]", "{}", /:2: .*invisible space/],
    ["deny_tools: [\u200bpay]", "{}", /:2: .*invisible space/],
    ["", "{}, ‘pay_*’: { max_amount: 1 }", /:3: .*curly quotes/],
    ["", "{ max_amount: 2.500 }", /:3: "2.500" could mean 2.5 or 2500/],
    ["", `{ needs_approval: 'amount > "100"' }`, /:3: .*compares the amount with a string/],
  ])("a typographic error that YAML accepts is reported: %s %s", async (top, pay, message) => {
    const file = writePolicyFile(`version: 1\n${top}\nagents: { a: { declared_tools: { pay: ${pay} } } }`);
    await expect(loadPolicy(file)).rejects.toThrow(message);
  });

  test.each([
    [
      "UTF-16 without a byte-order mark",
      () => writePolicyFile(Buffer.from(POLICY, "utf16le")),
      /Save it as UTF-8/,
    ],
    ["Latin-1", () => writePolicyFile(Buffer.from(POLICY, "latin1")), /Save it as UTF-8/],
    ["too large", () => writePolicyFile(Buffer.alloc(2 ** 22 + 1, "#")), /4 MiB/],
    ["missing", () => join(directory, "absent.yaml"), /absent.yaml: There is no such file/],
    ["a directory", () => directory, /is a directory/],
  ])("%s", (_, file, message) => expect(loadPolicy(file())).rejects.toThrow(message));
});

describe("definePolicy", () => {
  const createDefinition = (pay) => ({ version: 1, agents: { support: { declared_tools: { pay } } } });

  test("keeps a copy", () => {
    const pay = { max_amount: 5 };
    const policy = definePolicy(createDefinition(pay));
    pay.max_amount = 5000;
    expect(policy.definition).toEqual(createDefinition({ max_amount: 5 }));
  });

  test.each([[Number.NaN], ["5"], [() => 5], [5n]])("names the path of a cap of %s", (max_amount) => {
    expect(() => definePolicy(createDefinition({ max_amount }))).toThrow(
      /^agents.support.declared_tools.pay.max_amount: /,
    );
  });
});

describe("the loader throws only PolicyError for any input", () => {
  const loadsOrThrowsPolicyError = (load) => {
    try {
      load();
      return true;
    } catch (error) {
      return error instanceof PolicyError && error.problems.length > 0;
    }
  };

  test("randomly edited text", () => {
    const insert = fc.oneof(
      fc.constantFrom(..."!&*:,-?[]{}'\"#|>%\n\t", "<<: ", "&a ", "*a ", "? ", "!!set "),
      fc.string(),
    );
    const edits = fc.array(fc.tuple(fc.nat(POLICY.length), fc.nat(12), insert), {
      minLength: 1,
      maxLength: 3,
    });
    const applyEdit = (text, [offset, length, insertion]) =>
      text.slice(0, offset) + insertion + text.slice(offset + length);
    const property = fc.property(edits, (list) =>
      loadsOrThrowsPolicyError(() => parsePolicy(list.reduce(applyEdit, POLICY))),
    );
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });

  test("any value at any path", () => {
    const text = JSON.stringify(parsePolicy(POLICY).definition);
    const property = fc.property(
      fc.nat(45),
      fc.anything({ withBigInt: true, withDate: true }),
      (valueIndex, replacement) => {
        let visitedCount = 0;
        return loadsOrThrowsPolicyError(() =>
          createPolicyFromValue(
            JSON.parse(text, (_, value) => (visitedCount++ === valueIndex ? replacement : value)),
          ),
        );
      },
    );
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });
});
