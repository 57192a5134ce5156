import fc from "fast-check";
import { expect, test } from "vitest";
import { cardNumber } from "../../../src/redaction/detectors/card.ts";
import { secret } from "../../../src/redaction/detectors/secret/index.ts";
import { mayNeedLogRedaction, redactForLog } from "../../../src/redaction/log-redaction.ts";

const VALUE = "Xk29aLq0BzT7mVb4nR8sYw1Ue6Hd3Jf5Gc0";

// None has a secret's name, or punctuation beyond what its own syntax needs.
const TEMPLATES = [
  "sv=2022-11-02&sp=r&sig=%",
  "bucket/a.txt?X-Amz-Signature=%",
  "bucket/a.txt?X-Goog-Signature=%",
  "example.com/webhooks/%",
  "example.com/WEBHOOKS/%",
  "s://u:%@h",
  "BEARER %",
  "$2b$12$%",
  "mysql -p%",
  "sqlcmd -P %",
  "curl --user u:%",
  "u:%@tcp(h)/d",
  "u:%@unix(h)/d",
  "sqlplus u/%@h",
  "jdbc:oracle:thin:u/%@h",
  "echo % | sudo -S ls",
  "h:5432:d:u:%",
  "h:*:d:u:%",
  'Connect("u", "%")',
  'new PDO("d", "u", "%")',
];

test.each(TEMPLATES)("the secret in %s is redacted without other text around it", (template) => {
  const text = template.replace("%", VALUE);
  expect(redactForLog(text)).toBe(template.replace("%", "[redacted]").replace("$2b$12$", ""));
  const json = JSON.stringify({ text });
  for (const encoded of [json, json.replaceAll("/", "\\/"), JSON.stringify(json)])
    expect(mayNeedLogRedaction(encoded)).toBe(true);
});

test("no prefilter or hint skips a text in which a detector finds something", () => {
  const piece = fc.constantFrom(
    ...TEMPLATES.flatMap((template) => template.split("%")).flatMap((part) => [part, part.toUpperCase()]),
    "4242 4242 4242 4242",
    " ",
    "\n",
  );
  const property = fc.property(fc.array(piece, { maxLength: 2 }), piece, (before, after) => {
    const text = before.join("") + VALUE + after;
    const spans = [];
    for (const detector of [secret, cardNumber]) detector.find(text, spans);
    expect(spans.length > 0 && !mayNeedLogRedaction(text)).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});
