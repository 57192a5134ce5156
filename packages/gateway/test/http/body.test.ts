import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createFixture, sendRequest } from "../fixture.ts";

test("an oversized body is rejected by its Content-Length, or as soon as it exceeds the limit", async () => {
  const { url, reviewer } = await createFixture();
  const authorization = `Bearer ${reviewer.key}`;
  const declared = await sendRequest(url, "POST /v1/kill", {
    authorization,
    "content-length": 2 ** 30,
    connection: "close",
  });
  const headers = { authorization, "transfer-encoding": "chunked" };
  const streamed = await sendRequest(url, "POST /v1/kill", headers, " ".repeat(2 ** 20 + 1));
  for (const { status, body } of [declared, streamed]) {
    expect([status, body.error.message]).toEqual([413, expect.stringContaining("1 MiB")]);
  }
});

test("a client that sends its whole body before reading receives the 413", async () => {
  const { url, agent } = await createFixture();
  const body = Buffer.alloc(13 * 2 ** 20, " ");
  const socket = connect(Number(new URL(url).port), "127.0.0.1").pause();
  socket.write(
    `POST /v1/pre-check HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer ${agent.key}\r\nContent-Length: ${body.length}\r\n\r\n`,
  );
  await once(socket.end(body), "finish");
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*12 MiB/s);
});
