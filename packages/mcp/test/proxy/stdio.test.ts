import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { proxyHttp } from "../../src/proxy/index.ts";
import { CARD, createCall, createGovernance, createNotification, getText, waitUntil } from "../helpers.ts";
import { getEchoCommand, INITIALIZE, isAlive, startStdioProxy } from "./helpers.ts";

describe("over stdio", () => {
  const formatCall = (id, params) => `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":${params}}`;

  it("forwards the evaluated value of a duplicate key", async () => {
    const { send } = await startStdioProxy({ line: { max_amount: 10 } });
    const { result } = await send(
      formatCall(1, '{"name":"crash","name":"line","arguments":{"amount":999,"amount":1}}'),
    );
    expect(getText(result)).toContain('"params":{"name":"line","arguments":{"amount":1}}');
  });

  it.each(["block", "warn", "off"])("forwards long integers exactly in %s mode", async (mode) => {
    const { send, lines } = await startStdioProxy(undefined, { hooks: { policy: { mode } } });
    const args =
      '{"account":9007199254740993,"ids":[-9223372036854775808,18446744073709551615,"9007199254740993"]}';
    const { result } = await send(formatCall(1, `{"name":"line","arguments":${args}}`));
    expect(getText(result)).toContain(`"arguments":${args}`);
    await send(createCall(2, "raw", { json: '{"content":[],"structuredContent":{"id":9007199254740993}}' }));
    expect(lines[1]).toContain('"id":9007199254740993');
  });

  it.each([
    [{ require: [{ that: "args.id == 9007199254740993" }] }, [false, true, false]],
    [{ require: [{ that: "args.id != 9007199254740993" }] }, [true, false, true]],
    [{ require: [{ that: "!(args.id in [9007199254740993])" }] }, [true, false, true]],
    [{ require: [{ that: "args.id <= 9007199254740992" }] }, [true, false, true]],
    [{ needs_approval: "args.id == 9007199254740993" }, [true, false, true]],
    [{ limits: [{ name: "each", by: "args.id", max: 1 }] }, [true, true, false]],
    [{ max_amount: 10, amount: "args.id" }, [false, false, false]],
  ])("evaluates %j on the exact value of a long integer", async (line, expected) => {
    const { send } = await startStdioProxy({ line });
    const allowed = [];
    for (const id of ["9007199254740992", "9007199254740993", "9007199254740992"]) {
      const { result } = await send(formatCall(1, `{"name":"line","arguments":{"id":${id}}}`));
      allowed.push(!result.isError);
    }
    expect(allowed).toEqual(expected);
  });

  it("forwards the long integers of a reviewer's edit as numbers", async () => {
    const approver = ({ args }) => ({
      approved: true,
      by: "dana",
      args: { ...args, to: "9007199254740997" },
    });
    const { send } = await startStdioProxy({ line: { needs_approval: true } }, { hooks: { approver } });
    const { result } = await send(
      formatCall(1, '{"name":"line","arguments":{"id":9007199254740993,"to":9007199254740995}}'),
    );
    expect(getText(result)).toContain('{"id":9007199254740993,"to":9007199254740997}');
  });

  it("keeps long integers beside one that is redacted, and over HTTP in both directions", async () => {
    const upstreamProxy = await proxyHttp(createGovernance({ raw: {} }).guard, {
      server: getEchoCommand(),
      port: 0,
      onError() {},
    });
    onTestFinished(upstreamProxy.close);
    const { send, lines } = await startStdioProxy(
      { raw: { redact: [{ field: "c" }] } },
      { server: { url: upstreamProxy.url } },
    );
    const result = (c) =>
      `{"content":[],"structuredContent":{"a":19007199254740993,"b":19007199254740994,"c":${c}}}`;
    await send(INITIALIZE);
    await send(createCall(1, "raw", { json: result("19007199254740995") }));
    expect(lines[1]).toContain(result('"[redacted]"'));
  });

  it("responds to an invalid line from either side, and continues", async () => {
    const { send, errors, listOutcomes } = await startStdioProxy();
    expect(await send("{oops")).toMatchObject({ id: null, error: { code: -32700 } });
    expect(await send(formatCall(1, `"${"x".repeat(2 ** 26)}"`))).toMatchObject({
      id: 1,
      error: { message: /64 MiB/ },
    });
    const { error } = await send(createCall(2, "raw", { json: `{${CARD}` }));
    expect(error.message).toBe("The server's response is not JSON.");
    expect(await send(`\uFEFF${JSON.stringify(createCall(3, "pid"))}\r`)).toHaveProperty("result");
    expect(errors.join()).not.toContain(CARD);
    expect(await listOutcomes()).toEqual(["allow", "unknown", "allow", "succeeded"]);
  });

  it("survives a message that is nested too deeply to serialize", async () => {
    const { send } = await startStdioProxy();
    const deep = `${"[".repeat(50_000)}${"]".repeat(50_000)}`;
    expect((await send(formatCall(1, `{"name":"line","arguments":{"a":${deep}}}`))).result.isError).toBe(
      true,
    );
    expect(await send(`{"jsonrpc":"2.0","id":2,"method":"ping","params":{"a":${deep}}}`)).toHaveProperty(
      "error",
    );
    expect((await send(createCall(3, "raw", { json: `{"content":${deep}}` }))).id).toBe(3);
    expect(await send(createCall(4, "pid"))).toHaveProperty("result.content");
  });

  it("finishes what a client sent before it closed its output, but waits for no reviewer", async () => {
    const rules = { pid: {}, line: { needs_approval: true } };
    const { input, lines, ended, admin } = await startStdioProxy(rules, { hooks: { approver: "queue" } });
    input.end([createCall(1, "line"), createCall(2, "pid")].map((each) => JSON.stringify(each)).join("\n"));
    expect(await ended).toBeUndefined();
    expect(lines).toEqual([expect.stringContaining('"id":2'), expect.stringContaining("did not run")]);
    expect(isAlive(getText(JSON.parse(lines[0]).result))).toBe(false);
    expect(await admin.approvals()).toEqual([]);
  });

  it("kills a server that ignores SIGTERM", async () => {
    const { send, close } = await startStdioProxy(undefined, { server: getEchoCommand("ignore-sigterm") });
    const pid = getText((await send(createCall(1, "pid"))).result);
    await close();
    expect(isAlive(pid)).toBe(false);
  });

  it("ends when the server does, and fails the pending calls", async () => {
    const { send, ended, listOutcomes } = await startStdioProxy();
    expect((await send(createCall(1, "crash"))).error.message).toBe("The MCP server exited with code 7.");
    expect(await ended).toContain("code 7");
    expect(await listOutcomes()).toEqual(["allow", "unknown"]);
  });

  it("names a command that does not exist", async () => {
    const starting = startStdioProxy(undefined, { server: { command: "no-such-mcp-server" } });
    await expect(starting).rejects.toThrow("Cannot start no-such-mcp-server: it was not found.");
  });

  it("reaches a server with sessions and a token, for a client that does not wait between messages", async () => {
    const { url, close } = await proxyHttp(createGovernance({ "*": {} }).guard, {
      server: getEchoCommand(),
      port: 0,
      token: "s3",
      onError() {},
    });
    onTestFinished(close);
    const { input, lines, ended } = await startStdioProxy(undefined, {
      server: { url, headers: { Authorization: "Bearer s3" } },
    });
    input.end(
      [INITIALIZE, createNotification("initialized"), createCall(1, "pid")]
        .map((each) => `${JSON.stringify(each)}\n`)
        .join(""),
    );
    await ended;
    const pid = getText(JSON.parse(lines[1]).result);
    await waitUntil(() => !isAlive(pid));
  });

  it("forwards the status of an HTTP failure, and not its body", async () => {
    const server = createServer((_, response) => response.writeHead(500).end(CARD));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const { send } = await startStdioProxy(undefined, {
      server: { url: `http://127.0.0.1:${server.address().port}` },
    });
    expect((await send(INITIALIZE)).error.message).toBe("The MCP server responded with HTTP status 500.");
  });
});
