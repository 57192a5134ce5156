import { expect, it } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { digestTranscript } from "../../src/adapter/conversation.ts";
import { deriveKey, toJsonSchema } from "../../src/adapter.ts";

it("returns one key for equal values, whatever the order of their fields", () => {
  expect(deriveKey("a", { x: 1, y: new Date(0) })).toBe(deriveKey("a", { y: new Date(0).toJSON(), x: 1 }));
  expect(deriveKey("a", "b")).not.toBe(deriveKey("ab"));
  expect(deriveKey(1n)).not.toBe(deriveKey(2n));
});

it("digests a transcript as deriveKey does, since stored approvals are indexed by it", () => {
  for (const messages of [[], [""], ['Say "hi".\n', "Größe \ud800 😀"]])
    expect(digestTranscript(messages)).toBe(deriveKey(messages));
});

it("describes each side of a schema, and names nothing that a transform may have renamed", () => {
  const schema = z.object({ due: z.coerce.date(), dollars: z.number() });
  expect(toJsonSchema(schema, "output")).toMatchObject({ properties: { due: {}, dollars: {} } });
  const renamed = schema.transform(({ dollars }) => ({ cents: dollars * 100 }));
  expect(toJsonSchema(renamed, "input")).toHaveProperty("properties.dollars");
  expect(toJsonSchema(renamed, "output")).not.toHaveProperty("properties");
});

it("names the fields of a zod 3 object, and states whether others pass", () => {
  const schema = z3.object({ amount: z3.number() });
  const closed = { type: "object", properties: { amount: {} }, additionalProperties: false };
  expect(toJsonSchema(schema, "output")).toEqual(closed);
  expect(toJsonSchema(schema.passthrough(), "output")).toHaveProperty("additionalProperties", true);
  expect(toJsonSchema(schema.transform(String), "output")).toBeUndefined();
});
