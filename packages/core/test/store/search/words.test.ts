import { describe, expect, it } from "vitest";
import { createAdmin, memoryStore } from "../../../src/index.ts";
import {
  decodeCursors,
  getQueryTerms,
  getShardNumber,
  SegmentBuilder,
} from "../../../src/store/search/segment.ts";
import { createEventMatcher, splitWords } from "../../../src/store/search/words.ts";

function isCandidate(search, event) {
  const builder = new SegmentBuilder(1);
  builder.add(1, event);
  const shards = builder.encodeShards();
  return getQueryTerms(splitWords(search), {}).every(
    (term) => decodeCursors(builder.segment, shards[getShardNumber(term)], term).length === 1,
  );
}

describe("a search", () => {
  it.each([
    ["O-1001", { args: { id: "O-1001" } }],
    ["o-1001", { args: { lines: [{ path: "orders/O-1001/items" }] } }],
    ["O-1001", { input: "Refund (O-1001), please." }],
    ["O-1001", { input: "请退款订单O-1001的钱" }],
    ["订单", { input: "请退款订单O-1001的钱" }],
    ["1001", { args: { id: 1001 } }],
    ["12.5", { args: { amount: 12.5 } }],
    ["ledger.test", { args: { to: "Kim@Ledger.test" } }],
    ["MÜLLER", { args: { name: "Mu\u0308ller" } }],
    ["Ｏ－１００１", { args: { id: "O-1001" } }],
    ['  "late"\tO-1001 ', { args: { id: "O-1001" }, input: "It is late" }],
  ])("for %s matches %j, in the index too", (search, fields) => {
    const event = { type: "before", time: 0, ...fields };
    expect([createEventMatcher(splitWords(search))(event), isCandidate(search, event)]).toEqual([true, true]);
  });

  it.each([
    ["O-1001", { args: { id: "O-10011" } }],
    ["O-1001", { args: { prefix: "O", number: 1001 } }],
    ["10.0.1", { args: { first: "10.0", second: "0.1" } }],
    ["amount", { args: { amount: 5 } }],
    ["null", { args: { note: null } }],
    ["O-1001", { result: "O-1001", context: { id: "O-1001" } }],
    ["late O-1002", { args: { id: "O-1001" }, input: "It is late" }],
  ])("for %s does not match %j", (search, fields) => {
    expect(createEventMatcher(splitWords(search))({ type: "before", time: 0, ...fields })).toBe(false);
  });

  it.each([["%"], [""], [7], ["a".repeat(513)]])("for %j is an error", async (search) => {
    await expect(createAdmin({ store: memoryStore() }).events({ search })).rejects.toThrow("`search` must");
  });
});
