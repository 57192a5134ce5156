import { expect, test } from "vitest";
import { createGuard, definePolicy, memoryStore } from "../../src/index.ts";

const PATHS = [
  "amount",
  "force",
  "options",
  "options.force",
  "options.depth",
  "items.0.count",
  "items.0.archived",
];

function listReadPaths(rules, mode = "block") {
  const policy = definePolicy({ version: 1, mode, agents: { support: { declared_tools: { edit: rules } } } });
  const { readsArgument } = createGuard({ policy, store: memoryStore() }).describe({ name: "edit" });
  return PATHS.filter((path) => readsArgument(path.split(".").map((key) => (key === "0" ? 0 : key))));
}

test.each([
  ["true", []],
  ["amount < 5", ["amount"]],
  ["!args.force", ["force"]],
  ['!("force" in args)', ["force"]],
  ["!args.?force.orValue(false)", ["force"]],
  ["has(args.options)", ["options"]],
  ['!args["options"].force', ["options", "options.force"]],
  ["cel.bind(o, args.options, !o.force)", ["options", "options.force"]],
  ["args.options.all(key, !args.options[key])", ["options", "options.force", "options.depth"]],
  ['args.options == {"force": false}', ["options", "options.force", "options.depth"]],
  ["args.?options.optMap(o, !o.force).orValue(true)", ["options", "options.force", "options.depth"]],
  ["size(args.items) < 5", []],
  ["args.items.all(item, item.count < 5)", ["items.0.count"]],
  ["args.items.all(index, item, item.count < index)", ["items.0.count"]],
  ["args.items.filter(item, item.count > 5).size() == 0", ["items.0.count"]],
  ["!args.items.filter(item, item.count > 5)[1].archived", ["items.0.count", "items.0.archived"]],
  ["args.items.map(item, item).all(copy, copy.count < 5)", ["items.0.count", "items.0.archived"]],
  ["context.items.all(args, args.force)", []],
  ["(args.force ? args.options : {}).size() == 0", ["force", "options", "options.force", "options.depth"]],
  ["args == context.expected", PATHS],
])("the condition %s reads %j", (that, expected) => {
  expect(listReadPaths({ require: [{ that }] })).toEqual(expected);
});

test.each([
  [{ max_amount: 5 }, ["amount"]],
  [{ max_amount: 5, amount: "args.options.depth" }, ["options", "options.depth"]],
  [{ limits: [{ name: "total", sum: "amount", max: 5 }] }, ["amount"]],
  [{ needs_approval: "args.force" }, ["force"]],
  [{ withhold_if: "args.force" }, ["force"]],
])("the rules %j read %j, except in off mode", (rules, expected) => {
  expect(listReadPaths(rules)).toEqual(expected);
  expect(listReadPaths(rules, "warn")).toEqual(expected);
  expect(listReadPaths(rules, "off")).toEqual([]);
});
