import { expect, test } from "vitest";
import { createFixture, createPolicy } from "../../fixture.ts";

test.each([
  ["argz.?note.hasValue()", 'Unknown variable "argz"'],
  ["args.?note.orValue(usr) == ''", 'Unknown variable "usr"'],
  ["args.items.all(i, v, w > i)", 'Unknown variable "w"'],
  ["facts.?orders.hasValue()", 'Nothing remembers the fact "orders"'],
  ["facts[?'orders'][?args.id].hasValue()", 'Nothing remembers the fact "orders"'],
  ["args.?urgent", "can never be true or false"],
  ["args.?options.urgent", "can never be true or false"],
  ["args.?note.orValu('') == ''", "a.orValue(b)"],
  ["args.items.all(v, v, true)", "distinct identifiers"],
])("the condition %s is a load error", (that, message) => {
  expect(() => createPolicy({ pay: { require: [{ that }] } })).toThrow(message);
});

test("within() is a load error in approvers.that", () => {
  const pay = { needs_approval: true, approvers: { that: "within(args.path, '/home/' + approver.id)" } };
  expect(() => createPolicy({ pay })).toThrow("within() cannot be used in approvers.that");
});

test("an optional argument is checked against the tool's schema as has() is", () => {
  const describeTool = (that) => {
    const { guard } = createFixture({ pay: { require: [{ that }] } });
    const schema = { type: "object", properties: { note: {} }, additionalProperties: false };
    return () => guard.describe({ name: "pay", schema });
  };
  expect(describeTool("args.?note.hasValue()")).not.toThrow();
  expect(describeTool("has(args.noet)")).toThrow("args.noet");
  expect(describeTool("args.?noet.hasValue()")).toThrow("args.noet");
});
