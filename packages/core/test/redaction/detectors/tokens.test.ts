import fc from "fast-check";
import { expect, test } from "vitest";
import { mayNeedLogRedaction } from "../../../src/redaction/log-redaction.ts";
import { compileRedaction } from "../../../src/redaction/redact.ts";

const redact = compileRedaction(["secret"]);
const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

test.each(["hf_", "api_org_", "gsk_", "acme_pat_", "ATATT3"])(
  "an all-letter %s token is redacted",
  (prefix) => {
    const body = fc.noBias(fc.string({ unit: fc.constantFrom(...LETTERS), minLength: 34, maxLength: 34 }));
    const property = fc.property(body, (letters) => {
      expect(redact(`Use ${prefix}${letters}.`)).toBe("Use [redacted].");
      expect(mayNeedLogRedaction(JSON.stringify(`Use\n${prefix}${letters}`))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  },
);

test.each([
  "hf_hub_download_with_retry_and_backoff",
  "hf_getRepositoryMetadataWithoutCaching",
  "api-server-deployment-7f9c8d6b5-x2x4z",
  "api-3f2b8c1e-9d4a-4e7b-a1c6-5e8f0d2b7a94",
])("the identifier %s is unchanged", (identifier) => {
  expect(redact(identifier)).toBe(identifier);
});
