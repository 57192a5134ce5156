// Runs CEL's official conformance suite, which is a development dependency.
import { tests as conformanceSuite } from "@bufbuild/cel-spec/testdata/conformance.js";
import { expect, test } from "vitest";
import { compileExpression } from "../../src/expression/expression.ts";

/** Policies have no protocol buffers, unsigned integers or IEEE arithmetic. `cel.block` is for optimizers. */
const EXCLUDED_SUITES = /^(?:proto|enums|wrappers|dynamic|fp_math|block_ext)/;
const EXCLUDED_SYNTAX = /TestAllTypes|protobuf\.\w+\{|uint|\b(?:0x[\da-f]+|\d+)u\b|objectValue/i;

/** Where a value is returned that CEL does not specify. docs/expressions.md states each choice. */
const SILENT_DIFFERENCES = [
  // An int and a double compare exactly, where CEL first rounds the int.
  "comparisons/lt_literal/not_lt_dyn_int_big_lossy_double",
  "comparisons/gt_literal/not_gt_dyn_big_double_int",
  "comparisons/lte_literal/lte_dyn_big_double_int",
  "comparisons/gte_literal/gte_dyn_int_big_lossy_double",
  // A timestamp has millisecond precision.
  "timestamps/timestamp_conversions/toString_timestamp_nanos",
  "timestamps/timestamp_range/add_duration_nanos_over",
  "timestamps/timestamp_range/add_duration_nanos_under",
  // Names are not looked up in a protocol buffer container.
  "namespace/namespace/self_eval_container_lookup",
  "namespace/namespace/self_eval_container_lookup_unchecked",
];

function listCases(suite, path = []) {
  return [
    ...(suite.tests ?? []).map(({ original }) => ({ ...original, id: [...path, original.name].join("/") })),
    ...(suite.suites ?? []).flatMap((child) => listCases(child, [...path, child.name])),
  ];
}

function decodeValue(encoded) {
  const [[kind, value]] = Object.entries(encoded);
  if (kind === "int64Value") return BigInt(value);
  if (kind === "doubleValue") return Number(value);
  if (kind === "nullValue") return null;
  if (kind === "bytesValue") return Buffer.from(value, "base64");
  if (kind === "listValue") return (value.values ?? []).map(decodeValue);
  if (kind !== "mapValue") return value;
  return Object.fromEntries(
    (value.entries ?? []).map((entry) => [decodeValue(entry.key), decodeValue(entry.value)]),
  );
}

/** A case with no stated result expects `true`. */
function isSelected({ id, expr, bindings, evalError, typedResult, value = { boolValue: true } }) {
  if (EXCLUDED_SUITES.test(id) || EXCLUDED_SYNTAX.test(JSON.stringify([expr, bindings])) || typedResult)
    return false;
  return evalError !== undefined || /^(?:bool|int64|string|null)Value$/.test(Object.keys(value)[0]);
}

/** `rejected` is an error where CEL has a value, which blocks a call. `silent` is a wrong value. */
function runCase({ expr, bindings = {}, evalError, value = { boolValue: true } }) {
  const expected = decodeValue(value);
  const variables = Object.entries(bindings).map(([name, binding]) => [name, decodeValue(binding.value)]);
  // An int past 2^53 cannot be returned as JSON.
  const isLongInteger = typeof expected === "bigint" && !Number.isSafeInteger(Number(expected));
  let actual: unknown;
  try {
    actual = compileExpression(isLongInteger ? `string(${expr})` : expr).evaluate(
      Object.fromEntries(variables),
    );
  } catch {
    return evalError ? "agreed" : "rejected";
  }
  const expectedJson = typeof expected === "bigint" ? (isLongInteger ? String : Number)(expected) : expected;
  return !evalError && actual === expectedJson ? "agreed" : "silent";
}

const results = listCases(conformanceSuite)
  .filter(isSelected)
  .map((testCase) => ({ id: testCase.id, outcome: runCase(testCase) }));
const listIds = (outcome) => results.filter((result) => result.outcome === outcome).map(({ id }) => id);

test("at least 93% of the cases with a scalar or error result agree", () => {
  expect(results.length).toBeGreaterThan(1000);
  expect(listIds("agreed").length / results.length).toBeGreaterThanOrEqual(0.93);
});

test("every silent difference is a documented choice", () => {
  expect(listIds("silent").sort()).toEqual([...SILENT_DIFFERENCES].sort());
});
