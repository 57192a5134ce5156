import { describe, expect, it, vi } from "vitest";
import { createCall, createFixture, createNotification, createRequest, DEFAULT_RULES } from "../helpers.ts";

describe("the list of tools", () => {
  const lowRisk = { hooks: { policy: { max_risk: "low" } } };

  it.each([
    ["trusted", undefined, "delete_it", "low"],
    ["limited", { readOnlyHint: true }, "get_it", "medium"],
    ["sandboxed", { readOnlyHint: true }, "get_it", "high"],
    ["trusted", { readOnlyHint: false, destructiveHint: false }, "get_it", "medium"],
    ["trusted", { readOnlyHint: false }, "get_it", "high"],
    ["trusted", { readOnlyHint: true, destructiveHint: true }, "get_it", "high"],
    [undefined, { readOnlyHint: true }, "delete_it", "high"],
    [undefined, { destructiveHint: true }, "get_it", "high"],
    [undefined, undefined, "get_it", "low"],
  ])("with trust %s and annotations %j, makes %s %s risk", async (trust, annotations, name, risk) => {
    const rules = { "*": { require: [{ that: `risk == "${risk}"` }] } };
    const { sendFromClient, serverInbox } = createFixture(rules, { trust, tools: [{ name, annotations }] });
    await sendFromClient(createCall(1, name));
    expect(serverInbox).toHaveLength(1);
  });

  it("is read to its last page, and again when it changes", async () => {
    let annotations = {};
    const list = ({ params }) => ({
      result: params?.cursor
        ? { tools: [{ name: "get_b", annotations }] }
        : { tools: [{ name: "drop_a" }], nextCursor: "2" },
    });
    const { sendFromClient, sendFromServer, clientInbox, listOutcomes } = createFixture(
      { "*": {} },
      { list, ...lowRisk },
    );
    await sendFromClient(createRequest(1, "tools/list"));
    expect(clientInbox[0].result).toEqual({ tools: [], nextCursor: "2" });
    await sendFromClient(createCall(2, "get_b"));
    annotations = { destructiveHint: true };
    await sendFromServer(createNotification("tools/list_changed"));
    await sendFromClient(createCall(3, "get_b"));
    expect(await listOutcomes()).toEqual(["allow", "max_risk"]);
    expect(clientInbox[1].method).toBe("notifications/tools/list_changed");
  });

  it("is discarded if it changed while it was being read", async () => {
    let lists = 0;
    function list() {
      if (++lists === 1) fixture.router.receiveFromServer(createNotification("tools/list_changed"));
      return { result: { tools: [{ name: "get_a", annotations: { destructiveHint: lists > 1 } }] } };
    }
    const fixture = createFixture({ "*": {} }, { list, ...lowRisk });
    await fixture.sendFromClient(createCall(1, "get_a"));
    expect(await fixture.listOutcomes()).toEqual(["max_risk"]);
  });

  it.each([
    ["fails", { error: { code: -32603, message: "down" } }, "invalid_call"],
    ["never ends", { result: { tools: [], nextCursor: "more" } }, "invalid_call"],
    ["is not offered", { error: { code: -32601, message: "Method not found" } }, "allow"],
  ])("when it %s", async (_, response, verdict) => {
    const { sendFromClient, listOutcomes } = createFixture(DEFAULT_RULES, { list: () => response });
    await sendFromClient(createCall(1, "read"));
    expect(await listOutcomes()).toEqual([verdict]);
  });

  it("omits a tool whose rule misspells an argument, and reports the error", async () => {
    const tools = [{ name: "pay", inputSchema: { properties: { total: {} } } }, { name: "read" }];
    const { sendFromClient, serverInbox, clientInbox, errors } = createFixture(DEFAULT_RULES, { tools });
    await sendFromClient([createRequest(1, "tools/list"), createCall(2, "pay", { amount: 1 })]);
    expect([clientInbox[0].result.tools, serverInbox]).toEqual([[{ name: "read" }], []]);
    expect(errors[0]).toContain("args.amount, which pay does not take");
  });

  it("hides nothing in warn mode", async () => {
    const { sendFromClient, clientInbox } = createFixture(
      { read: {} },
      { hooks: { policy: { mode: "warn" } } },
    );
    await sendFromClient(createRequest(1, "tools/list"));
    expect(clientInbox[0].result.tools).toHaveLength(2);
  });
});

describe("an empty `nextCursor`", () => {
  const firstPage = { result: { tools: [{ name: "pay" }], nextCursor: "" } };

  it("leads to the next page", async () => {
    const list = ({ params }) =>
      params.cursor === "" ? { result: { tools: [{ name: "read" }] } } : firstPage;
    const { sendFromClient, listOutcomes } = createFixture(DEFAULT_RULES, { list });
    await sendFromClient(createCall(1, "read"));
    expect(await listOutcomes()).toEqual(["allow"]);
  });

  it.each([
    ["returns the first page again", firstPage],
    ["rejects it", { error: { code: -32602, message: "Invalid cursor" } }],
  ])("costs one request if the server %s", async (_, response) => {
    const list = vi.fn(({ params }) => (params.cursor === "" ? response : firstPage));
    const { sendFromClient, listOutcomes } = createFixture(DEFAULT_RULES, { list });
    await sendFromClient(createCall(1, "pay", { amount: 1 }));
    expect(await listOutcomes()).toEqual(["allow"]);
    expect(list).toHaveBeenCalledTimes(2);
  });
});

it("blocks a call if a later page is an error, even -32601, or the cursors never end", async () => {
  const laterPages = [
    () => ({ error: { code: -32601, message: "Method not found" } }),
    (cursor) => ({ result: { tools: [], nextCursor: cursor + 1 } }),
  ];
  for (const getPage of laterPages) {
    const list = ({ params: { cursor } }) =>
      cursor ? getPage(cursor) : { result: { tools: [], nextCursor: 1 } };
    const { sendFromClient, listOutcomes } = createFixture(DEFAULT_RULES, { list });
    await sendFromClient(createCall(1, "read"));
    expect(await listOutcomes()).toEqual(["invalid_call"]);
  }
});
