import { expect, test } from "vitest";
import { openChannels } from "../../src/notify/channels.ts";
import { HttpStatusError } from "../../src/notify/delivery.ts";

test.each(["slack", "teams"])("a %s URL needs https://, except on loopback", (type) => {
  expect(() => openChannels([{ type, url: "http://chat.test/secret" }])).toThrow("expected https://");
  expect(
    openChannels(["https://chat.test/a", "http://localhost/a"].map((url) => ({ type, url }))),
  ).toHaveLength(2);
});

test("a URL with a password and no user name is rejected", () => {
  expect(() => openChannels([{ type: "slack", url: "https://:hunter2@chat.test" }])).toThrow(
    "password in the URL",
  );
});

test("Retry-After is parsed as seconds or as a date", () => {
  const parseDelay = (value) =>
    new HttpStatusError(new Response("", { status: 429, headers: { "retry-after": value } })).retryAfterMs;
  expect(["7", "-7", "soon", ""].map(parseDelay)).toEqual([7000, 0, 0, 0]);
  expect(parseDelay(new Date(Date.now() + 200_000).toUTCString())).toBeCloseTo(200_000, -5);
});
