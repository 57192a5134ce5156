import { it } from "vitest";
import { readPages } from "./helpers/pages.ts";
import { expectSnippetsToCompile } from "./helpers/snippets.ts";

it("compiles each TypeScript block of the docs", () => expectSnippetsToCompile(readPages()));
