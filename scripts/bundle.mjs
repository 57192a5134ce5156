// What the packages' bundling scripts share.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readManifest } from "./packages.mjs";

/**
 * Rolldown's options for core's libraries. Without the `node` condition, each resolves to its ES module build if it
 * has one, which can be tree-shaken and calls no `require`.
 */
export const LIBRARY_RESOLUTION = {
  platform: "neutral",
  resolve: { conditionNames: ["esnext"], mainFields: ["module", "main"] },
};

/** Writes to `outputFile` the license of each library that one of a bundle's `moduleFiles` belongs to. */
export function writeLicenses(outputFile, moduleFiles) {
  const directories = new Set(
    moduleFiles.flatMap((file) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file) ?? []),
  );
  const licenses = [...directories].sort().map((directory) => {
    const { name, version, license } = readManifest(directory);
    const files = readdirSync(directory);
    // Some packages have their license in the README.
    const file =
      files.find((each) => /^licen[cs]e/i.test(each)) ?? files.find((each) => /^readme/i.test(each));
    return `${name} ${version} (${license})\n\n${readFileSync(join(directory, file), "utf8")}`;
  });
  writeFileSync(outputFile, licenses.join("\n\n"));
}
