import { existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { readPages } from "./helpers/pages.ts";
import { root } from "./helpers/workspace.ts";

const pages = readPages();

function isResolvable(link: string, from: string): boolean {
  const url = new URL(link, pathToFileURL(from));
  if (url.protocol !== "file:") return true;
  const target = fileURLToPath(url);
  if (!target.startsWith(root) || !existsSync(target)) return false;
  const anchor = decodeURIComponent(url.hash.slice(1));
  return anchor === "" || pages.some(({ path, anchors }) => path === target && anchors.includes(anchor));
}

it.each(pages)("$name links only to files and headings that exist", ({ path, links }) => {
  expect(links.filter((link) => !isResolvable(link, path))).toEqual([]);
});
