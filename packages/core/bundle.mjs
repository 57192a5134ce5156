// Bundles each entry point with the libraries that it uses. Node takes far longer to resolve and link core's
// hundreds of modules than to run them. The entry points share chunks, so no module exists twice.
import { rmSync } from "node:fs";
import { build } from "rolldown";
import { LIBRARY_RESOLUTION, writeLicenses } from "../../scripts/bundle.mjs";
import { readManifest } from "../../scripts/packages.mjs";

const entryNames = Object.values(readManifest(".").exports).map((file) => /dist\/(.+)\.js$/.exec(file)[1]);

rmSync("dist/chunks", { recursive: true, force: true });
const { output } = await build({
  ...LIBRARY_RESOLUTION,
  input: {
    ...Object.fromEntries(entryNames.map((name) => [name, `src/${name}.ts`])),
    // An application's bundler drops an unused file, but not an unused import, and workerd has no `readline`.
    "chunks/terminal-approver": "src/guard/terminal-approver.ts",
  },
  external: /^node:/,
  output: { dir: "dist", chunkFileNames: "chunks/[name].js", comments: { jsdoc: false } },
});
writeLicenses(
  "dist/LICENSES.txt",
  output.flatMap((chunk) => chunk.moduleIds),
);
