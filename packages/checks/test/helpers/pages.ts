import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import Slugger from "github-slugger";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString as getNodeText } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { root } from "./workspace.ts";

export interface Page {
  path: string;
  /** The path relative to the repository root. */
  name: string;
  /** `line` is that of the opening fence. */
  blocks: { language: string; text: string; line: number }[];
  links: string[];
  anchors: string[];
}

function readPage(path: string, baseDirectory: string): Page {
  const page: Page = { path, name: relative(baseDirectory, path), blocks: [], links: [], anchors: [] };
  const slugger = new Slugger();
  visit(fromMarkdown(readFileSync(path, "utf8")), (node) => {
    if ("url" in node) page.links.push(node.url);
    if (node.type === "heading") page.anchors.push(slugger.slug(getNodeText(node)));
    if (node.type === "code") {
      page.blocks.push({ language: node.lang ?? "", text: node.value, line: node.position?.start.line ?? 0 });
    }
  });
  return page;
}

/** Reads the Markdown pages of the repository, or of a copy of it in `baseDirectory`. */
export function readPages(baseDirectory: string = root): Page[] {
  const docsDirectory = join(baseDirectory, "docs");
  const packageDirectories = ["packages", "examples"].flatMap((parent) =>
    readdirSync(join(baseDirectory, parent)).map((name) => join(baseDirectory, parent, name)),
  );
  return [baseDirectory, docsDirectory, ...packageDirectories].flatMap((directory) =>
    readdirSync(directory, { recursive: directory === docsDirectory, encoding: "utf8" })
      .filter((name) => name.endsWith(".md"))
      .map((name) => readPage(join(directory, name), baseDirectory)),
  );
}
