import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { loadPolicy } from "@checkrein/core";
import { runCaseFile } from "@checkrein/core/cases";
import { enableSql } from "@checkrein/sql";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import type { Page } from "./pages.ts";
import { createTemporaryDirectory } from "./workspace.ts";

function writeYamlFile(text: string): string {
  const file = join(createTemporaryDirectory(onTestFinished), "block.yaml");
  writeFileSync(file, text);
  return file;
}

/** Writes each block of `page` that starts with a comment such as `# teams/a.yaml`, relative to `rootFile`. */
function writeIncludedFiles(page: Page, rootFile: string): void {
  for (const { text } of page.blocks) {
    const name = /^# (\w+\/\w+\.yaml)\n/.exec(text)?.[1];
    if (!name) continue;
    const file = join(dirname(rootFile), name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** Defines a test for each policy and each case file in the YAML blocks of `pages`. */
export function testYamlBlocks(pages: Page[]): void {
  const blocks = pages.flatMap((page) =>
    page.blocks
      .filter(({ language }) => language === "yaml" || language === "yml")
      .map((block) => ({ ...block, page, location: `${page.name}:${block.line}` })),
  );
  const policies = blocks.filter(({ text }) => /^version:/m.test(text));
  const caseFiles = blocks.filter(({ text }) => /^cases:/m.test(text));

  beforeAll(enableSql);

  it("finds the policies in the docs", () => {
    expect(policies).not.toEqual([]);
  });

  it.each(policies)("the policy at $location loads", async ({ text, page }) => {
    const file = writeYamlFile(text);
    writeIncludedFiles(page, file);
    await expect(loadPolicy(file)).resolves.toBeDefined();
  });

  it.each(caseFiles)("the cases at $location pass", async ({ text, page, line }) => {
    // `policy` resolves to the last policy block above the cases, or else to a file relative to the page.
    const precedingPolicy = policies.findLast((policy) => policy.page === page && policy.line < line);
    const resolvePolicyPath = (file: string) =>
      precedingPolicy ? writeYamlFile(precedingPolicy.text) : resolve(dirname(page.path), file);
    const results = await runCaseFile(
      writeYamlFile(
        text.replace(/(?<=^policy: +)[\w./-]+/m, (file) => JSON.stringify(resolvePolicyPath(file))),
      ),
    );
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
  });
}
