import { expect, test } from "vitest";
import { toLoggedId } from "../../src/audit/logged-id.ts";
import { CARD, SECRET } from "../fixture.ts";

test.each(["ana", "+4917655501006", "whatsapp:+4917655501014", "[redacted]"])(
  "%s is logged unchanged",
  (id) => {
    expect(toLoggedId(id)).toBe(id);
  },
);

// Logs contain these digests, so a change would make filters miss earlier events.
test("the digest never changes", () => {
  expect(toLoggedId(CARD)).toBe("[redacted]#ennfipkffdogpdghedkj");
});

test.each([
  ["4917655501006@c.us", "4917655501006"],
  ["+4242424242424242", "4242424242424242"],
  ["+378282246310005", "378282246310005"],
  [`tenant/${SECRET}`, SECRET],
  ["password=hunter2hunter2", "hunter2"],
  [`[redacted] ${CARD}#ennfipkffdogpdghedkj`, CARD],
  [`${CARD} ${"x".repeat(490)}`, CARD],
])("%s is logged without its sensitive part, in a form that a filter accepts", (id, sensitive) => {
  const logged = toLoggedId(id);
  expect(logged).not.toContain(sensitive);
  expect(logged.length).toBeLessThanOrEqual(512);
  expect(toLoggedId(logged)).toBe(logged);
});
