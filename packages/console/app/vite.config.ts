import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Vite collects only the licences of code, and each font must be distributed with its own. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    for (const font of ["inter", "jetbrains-mono"]) {
      const source = readFileSync(
        new URL(`../node_modules/@fontsource-variable/${font}/LICENSE`, import.meta.url),
      );
      this.emitFile({ type: "asset", fileName: `licenses/${font}.txt`, source });
    }
  },
};

export default defineConfig({
  plugins: [fontLicences],
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    // The gateway's content security policy allows no inlined font.
    assetsInlineLimit: 0,
    // The libraries' "use client" directives apply only to React Server Components.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: "licenses/libraries.md" },
  },
});
