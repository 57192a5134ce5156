import { expect, test } from "vitest";
import { CARD, createFixture, SECRET } from "../fixture.ts";

async function publish(chunks, result = "done", rules = { redact: ["card_number", "secret"] }) {
  const { guard } = createFixture({ read: rules });
  const permit = await guard.preCheck({ tool: "read", args: {} });
  const outcomes = await Promise.all([
    ...chunks.map((chunk) => guard.postCheck(permit, { result: chunk, partial: true })),
    guard.postCheck(permit, { result }),
  ]);
  return { outcomes, published: outcomes.flatMap((outcome) => outcome.chunks ?? []) };
}

test.each([
  [`Paid with ${CARD} today\n`, "Paid with [redacted] today\n"],
  [`TOKEN=${SECRET}\n`, "TOKEN=[redacted]\n"],
  ["password: hunter2swordfish\nport: 80\n", "password: [redacted]\nport: 80\n"],
  ["Nothing in these 3 words is sensitive.\n", "Nothing in these 3 words is sensitive.\n"],
])("partial results of %j join to its redacted form, at each split", async (text, expected) => {
  for (let index = 1; index < text.length; index++) {
    const { outcomes, published } = await publish([text.slice(0, index), text.slice(index)]);
    expect(published.join(""), `split at ${index}`).toBe(expected);
    expect(outcomes[0].result + outcomes[1].result, `split at ${index}`).toBe(expected);
  }
});

test("the final outcome has the chunks that were still buffered", async () => {
  const { outcomes } = await publish([{ delta: "Order 4242" }]);
  expect(outcomes[0]).toMatchObject({ verdict: "allow", result: undefined, chunks: [] });
  expect(outcomes[1]).toMatchObject({ result: "done", chunks: [{ delta: "Order 4242" }] });
});

test("a buffered chunk is redacted if the result completes a value in it", async () => {
  const { published } = await publish([`Card ${CARD.slice(0, 14)}`], CARD.slice(14));
  expect(published).toEqual(["Card [redacted]"]);
});

test("a withheld result drops the buffered chunks", async () => {
  const rules = { redact: ["secret"], withhold_if: 'result == "private"' };
  const { outcomes, published } = await publish(["Order 4242"], "private", rules);
  expect(outcomes[1].verdict).toBe("withhold");
  expect(published).toEqual([]);
});
