import { describe, expect, it } from "vitest";
import { findPolicyWarnings, parsePolicy } from "../../src/internal/authoring.ts";

const listWarnings = (tools: string, top = "") =>
  findPolicyWarnings(parsePolicy(`version: 1\n${top}\nagents: { a: { declared_tools: { ${tools} } } }`)).map(
    ({ message }) => message,
  );

const READS_LABEL = `send: { require: [{ that: '!("untrusted" in labels)' }] }`;
const FLOW = "workflows: { po: { initial: open, transitions: { open: [shut] } } }";
const moving = (to: string) => `m: { transition: { workflow: po, key: args.id, to: ${to} } }`;

describe("a policy's warnings", () => {
  it.each([
    ["pay: { max_amount: 100, needs_approval: amount > 100 }", "", /Nobody will be asked/],
    ["pay: { max_amount: 100, needs_approval: 'args.urgent && (500.5 <= args.amount)' }", "", /over 100/],
    ["pay: { limits: [{ name: n, sum: amount, max: 50 }], needs_approval: amount > 60 }", "", /over 50/],
    ['"p*": { max_amount: 10 }, pay: { needs_approval: amount > 60 }', "", /over 10/],
    [READS_LABEL, "", /Nothing sets the label "untrusted"/],
    ["send: { needs_approval: size(labels) > 0 }", "", /Nothing sets any label/],
    ["drop_table: {}", "deny_tools: [drop_*]", /deny_tools always blocks/],
    ["get: { risk: high }", "max_risk: low", /max_risk always blocks/],
    ["get: {}", "grants: [{ allow_tools: [put] }]", /no grant allows/],
    ["frob: {}", "max_risk: medium", /guessed from its name as high, so every call is blocked/],
    ["get: {}", 'grants: [{ allow_tools: ["*"], max_risk: low }]', /grant's max_risk depends on/],
    [`get: { needs_approval: 'risk == "high"' }`, "", /needs_approval depends on/],
    ['"*": {}', "max_risk: low", /guessed from the names/],
    ["get: {}", FLOW, /No tool moves/],
    [moving("open"), FLOW, /always blocked/],
    ["get: {}", 'deny_tools: ["drop_.*"]', /denies nothing/],
  ])("of %s with %s", (tools, top, message) => {
    expect(listWarnings(tools, top)).toEqual([expect.stringMatching(message)]);
  });

  it.each([
    ["pay: { max_amount: 100, needs_approval: amount >= 100 }", ""],
    ["pay: { max_amount: 100, needs_approval: amount > 500 || args.urgent }", ""],
    ["pay: { amount: args.price, max_amount: 100, needs_approval: args.amount > 500 }", ""],
    ['"*": { needs_approval: amount > 60 }, tip: { max_amount: 10 }', ""],
    [`${READS_LABEL}, read: { labels: [untrusted] }`, ""],
    ["drop_cache: {}", "deny_tools: [drop_*]\nmax_risk: low\nexempt_tools: [drop_cache]"],
    ["frob: { risk: low }", "max_risk: low"],
    ["frob: {}", 'max_risk: high\ndeny_tools: ["db.*"]'],
    [moving("shut"), FLOW],
  ])("are empty for %s with %s", (tools, top) => {
    expect(listWarnings(tools, top)).toEqual([]);
  });
});
