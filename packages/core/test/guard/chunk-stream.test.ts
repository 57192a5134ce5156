import { expect, test } from "vitest";
import { LIFECYCLE } from "../../src/guard/lifecycle.ts";
import { CARD, createFixture, getVerdict, SECRET } from "../fixture.ts";

const KEY_LINES = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n".repeat(5);
const PRIVATE_KEY = `-----BEGIN ${"PRIVATE"} KEY-----\n${KEY_LINES}-----END PRIVATE KEY-----`;
const TEXTS = [
  [`Paid with ${CARD} today`, "Paid with [redacted] today"],
  [CARD.replaceAll(" ", ""), "[redacted]"],
  [`The token is ${SECRET}\nDone`, "The token is [redacted]\nDone"],
  ["port: 80\npassword: hunter2swordfish\nhost: db", "port: 80\npassword: [redacted]\nhost: db"],
  ['password = "my 2 dogs bark"\nport = 80', 'password = "[redacted]"\nport = 80'],
  ["Write to ana.lopez@example.com today", "Write to [redacted] today"],
  [`Key:\n${PRIVATE_KEY}\nDone`, "Key:\n[redacted]\nDone"],
  ["Nothing in these 3 words is sensitive.", "Nothing in these 3 words is sensitive."],
];

async function openStream(rules = { redact: ["card_number", "secret", "email"] }) {
  const { guard, call } = createFixture({ read: rules, write: {} });
  const { execution } = await guard[LIFECYCLE].authorizeCall(
    { tool: "read", args: {}, conversation: "c1" },
    {},
  );
  return { stream: execution.createChunkStream(), call };
}

async function publishAll(chunks, rules?) {
  const { stream } = await openStream(rules);
  const published = [];
  for (const chunk of chunks) published.push(...(await stream.push(chunk)));
  return [...published, ...(await stream.flush())];
}

const splitText = (text, size) => text.match(new RegExp(`.{1,${size}}`, "gs"));

test.each(TEXTS)("the deltas of %j join to its redacted form", async (text, expected) => {
  for (const size of [1, 2, 3, 4, 5, 7, 12, 20]) {
    const deltas = splitText(text, size);
    expect((await publishAll(deltas)).join(""), `size ${size}`).toBe(expected);
    const objects = await publishAll(
      deltas.map((delta, index) => ({ type: "text", id: `e${index}`, delta })),
    );
    expect(objects.map(({ delta }) => delta).join(""), `size ${size}`).toBe(expected);
    expect(objects.map(({ id }) => id)).toEqual(deltas.map((_, index) => `e${index}`));
  }
});

test.each(TEXTS)("each snapshot of %j is a prefix of its redacted form", async (text, expected) => {
  const snapshots = splitText(text, 3).map((_, index) => text.slice(0, 3 * index + 3));
  const published = await publishAll(snapshots);
  expect(published.filter((snapshot) => !expected.startsWith(snapshot))).toEqual([]);
  expect([published.length, published.at(-1)]).toEqual([snapshots.length, expected]);
});

test("interleaved texts are joined separately", async () => {
  const chunks = [
    ["stdout", "4242 4242 "],
    ["stderr", "warning\n"],
    ["stdout", "4242 4242\n"],
  ];
  const published = await publishAll(chunks.map(([stream, text]) => ({ stream, text })));
  expect(published.map(({ text }) => text)).toEqual(["[redacted]", "warning\n", "\n"]);
});

test.each([
  [
    ["line one\n", "line 2\n", "some words "],
    ["secret", "email"],
  ],
  [
    [{ status: "loading" }, { status: "done", count: 2 }],
    ["secret", "email"],
  ],
  [
    ["Searching", "Reading the file..."],
    ["secret", "card_number"],
  ],
])("%j is published without delay under %j", async (chunks, redact) => {
  const { stream } = await openStream({ redact });
  for (const chunk of chunks) expect(await stream.push(chunk)).toEqual([chunk]);
});

test("a placeholder for a split value cannot be written back", async () => {
  const { stream, call } = await openStream();
  for (const chunk of splitText(CARD, 10)) await stream.push(chunk);
  await stream.flush();
  expect(await getVerdict(call("write", { card: "[redacted]" }))).toBe("block placeholder");
});

test("withhold_if sees a growing text only when it is complete", async () => {
  const rules = { withhold_if: "result.contains('fraud case')" };
  expect(await publishAll(["A", "A fraud", "A fraud case"], rules)).toEqual(["A"]);
  expect(await publishAll(["A", "A fine", "A fine day"], rules)).toEqual(["A", "A fine day"]);
});
