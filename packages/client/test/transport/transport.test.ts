import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import * as fetchTransport from "../../src/transport/fetch.ts";
import * as poolTransport from "../../src/transport/pool.ts";

const request = {
  method: "POST",
  path: "/v1/a",
  headers: { authorization: "k" },
  body: "é",
  timeoutMs: 10_000,
};

describe.each([
  ["fetch", fetchTransport],
  ["pool", poolTransport],
])("the %s transport", (_, { createTransport }) => {
  async function startServer(handler) {
    const server = createServer(handler);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const transport = createTransport(`http://127.0.0.1:${server.address().port}`);
    onTestFinished(() => server.close().closeAllConnections());
    return { server, transport };
  }

  it("returns the status and the body", async () => {
    const { transport } = await startServer(async (incoming, response) => {
      response
        .writeHead(409)
        .end([incoming.url, incoming.headers.authorization, await text(incoming)].join());
    });
    expect(await transport.send(request)).toEqual({ status: 409, text: "/v1/a,k,é" });
  });

  it("passes on each line as it arrives, even if a chunk ends inside a character", async () => {
    const lines = [];
    const bytes = Buffer.from("a\né\n");
    let sendRest: () => void;
    const { transport } = await startServer((_, response) => {
      response.write(bytes.subarray(0, 3));
      sendRest = () => response.end(bytes.subarray(3));
    });
    await transport.send(request, (line) => lines.push(line) === 1 && sendRest());
    expect(lines).toEqual(["a", "é"]);
  });

  it("does not follow a redirect", async () => {
    const { transport } = await startServer((_, response) =>
      response.writeHead(307, { location: "/b" }).end(),
    );
    expect(await transport.send(request)).toEqual({ status: 307, text: "" });
  });

  it("times out while it reads the body", async () => {
    const { transport } = await startServer((_, response) => response.write("{"));
    const attempt = await transport.send({ ...request, timeoutMs: 500 });
    expect(attempt).toEqual({ sent: true, cause: new Error("no answer in 500 ms") });
  });

  it("reports a dropped connection as sent", async () => {
    const { transport } = await startServer((_, response) => response.destroy());
    expect(await transport.send(request)).toMatchObject({ sent: true });
  });

  it("reports a refused connection as not sent", async () => {
    const { server, transport } = await startServer(undefined);
    await once(server.close(), "close");
    expect(await transport.send(request)).toMatchObject({ sent: false });
  });

  it("aborts an in-flight request on close, and sends no more", async () => {
    const { server, transport } = await startServer(undefined);
    const attempt = transport.send(request);
    await once(server, "request");
    await transport.close();
    expect(await attempt).toMatchObject({ sent: true });
    expect(await transport.send(request)).toMatchObject({ sent: false });
  });
});
