import { expect, it } from "vitest";
import { parse } from "yaml";
import { SourceCollector } from "../../src/authoring/argument-sources.ts";
import { proposeProvenance } from "../../src/authoring/provenance-proposals.ts";
import { createProject } from "../helpers/project.ts";
import { createTranscript, readEntries, toJsonLines } from "../helpers/replay.ts";

async function learnFrom(calls, fields) {
  const { run } = createProject({ "chats.jsonl": toJsonLines([createTranscript("c", calls, fields)]) });
  const { policy, tools } = JSON.parse((await run("learn --json -o checkrein.yaml chats.jsonl")).stdout);
  const { stdout } = await run("replay --json chats.jsonl");
  expect(stdout).toContain("send_email");
  expect(stdout).not.toMatch(/"(block|unknown)"/);
  return { policy, tools, rules: parse(policy).agents.assistant.declared_tools.send_email.provenance };
}

const SEARCH = [
  "search_contacts",
  { name: "x" },
  { contacts: { c17: { email: "kim" }, c18: { email: "lee" } } },
];
const createSendCalls = (...args) => args.map((value) => ["send_email", value, "sent"]);

it("proposes the sources that an argument always had, with their counts", async () => {
  const calls = createSendCalls(
    { to: ["kim", "help"], body: "Hi" },
    { to: "lee", body: "Help" },
    { to: "ann" },
  );
  const { policy, tools, rules } = await learnFrom([SEARCH, ...calls], { context: { saved: ["ann"] } });
  const from = ["user", { tool: "search_contacts", field: "contacts.*.email" }, { context: "saved" }];
  expect(rules).toEqual([{ argument: "to", from }]);
  expect(policy).toContain("# 2 values returned by search_contacts as contacts.*.email.");
  expect(tools.at(-1).provenance[0].sources.map(({ values }) => values)).toEqual([1, 2, 1]);
});

it.each([
  ["one value had no source", [SEARCH, ...createSendCalls({ to: "kim" }, { to: "lee" }, { to: "eve" })]],
  ["its source came later", [...createSendCalls({ to: "kim" }), SEARCH, ...createSendCalls({ to: "lee" })]],
  [
    "its source was an echo",
    [["search_contacts", { q: "eve" }, "eve"], ...createSendCalls({ to: ["eve", "eve"] })],
  ],
  ["it had two shapes", [SEARCH, ...createSendCalls({ to: { id: ["kim", "lee"] } }, { to: ["kim", "lee"] })]],
  ["a path cannot name it", [SEARCH, ...createSendCalls({ "to.id": ["kim", "lee"] })]],
  ["it had only one value", [SEARCH, ...createSendCalls({ to: "kim" })]],
])("proposes no rule if %s", (_, calls) => {
  const collector = new SourceCollector();
  for (const entry of readEntries(toJsonLines([createTranscript("c", calls)]))) collector.add(entry);
  const groups = collector.getArguments("shop", "send_email");
  expect(groups.size).toBeGreaterThan(0);
  expect(proposeProvenance(groups, () => true)).toEqual([]);
});

it("counts an approved call's values once", () => {
  const collector = new SourceCollector();
  for (const id of ["first", "second"]) {
    const checkedCall = {
      agent: "shop",
      tool: "pay",
      args: { to: "kim" },
      input: "Pay kim",
      conversation: "c",
    };
    collector.add({ type: "approval", verdict: "ask", time: 0, call: id, checkedCall });
    collector.add({ type: "approval", action: "approved", time: 0, call: id });
    collector.add({ type: "before", verdict: "allow", time: 0, call: id, checkedCall });
  }
  expect(proposeProvenance(collector.getArguments("shop", "pay"), () => true)).toEqual([
    { argument: "to", sources: [{ from: "user", values: 2 }] },
  ]);
});
