import { fileURLToPath } from "node:url";
import { runCaseFile } from "@checkrein/core/cases";
import { expect, test } from "vitest";

test("each rule passes its boundary cases", async () => {
  const results = await runCaseFile(fileURLToPath(new URL("../cases.yaml", import.meta.url)));
  expect(results.map(({ failure }) => failure)).toEqual([undefined, undefined, undefined]);
});
