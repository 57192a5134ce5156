import fc from "fast-check";
import { expect, test } from "vitest";
import { redactForLog } from "../../src/redaction/log-redaction.ts";
import { encodeKeySegment } from "../../src/state/keys.ts";
import { createId } from "../../src/util/ids.ts";
import { CARD, SECRET } from "../fixture.ts";

// Stores hold keys in this form. A change would lose every budget, used key and kill switch in them.
test.each([
  [["clerk", undefined, "", "a.b@c-d_1234"], '["clerk",null,"","a.b@c-d_1234"]'],
  [["myeuq5xkx4f3f32db53aex100"], '["myeuq5xkx4f3f32db53aex100"]'],
  [["a.b@c-d_12345"], "[#51d2e6b788a06145027b62ea85e194df]"],
  [["a/b", "é"], "[#f5effa31772a3689cb116700c569f4b7,#f2886017e9c7abacf804b54d64787dce]"],
  [["\ud800"], "[#8c0c59dd0d275aadcd462a5fe12eb352]"],
  [["x".repeat(2000)], "[#94bfe6f3d049c2f74b5506f7db3325ea]"],
])("a key's encoding never changes: %#", (values, expected) => {
  expect(encodeKeySegment(...values)).toBe(expected);
});

test("generated ids are not hashed", () => {
  const id = createId();
  expect(encodeKeySegment(id)).toBe(`["${id}"]`);
});

test("no key contains what would be redacted from an event", () => {
  const sensitive = [CARD, "4222222222222", SECRET, "xoxb-1234567890", "pwd=a", "Bearer a1b2c3d4"];
  const pieces = sensitive.map((text) => fc.nat(text.length).map((cut) => text.slice(0, text.length - cut)));
  const property = fc.property(fc.oneof(fc.string(), ...pieces), (text) => {
    if (redactForLog(text) !== text) expect(encodeKeySegment(text)).toMatch(/^\[#[\da-f]{32}\]$/);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
