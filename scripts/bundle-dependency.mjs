import { isBuiltin } from "node:module";
import { writeLicenses } from "./bundle.mjs";

const replaceRequires = {
  name: "replace-requires",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^./]/ }, ({ path }) =>
      isBuiltin(path) || path === "pg-native" ? { path, namespace: "builtin" } : undefined,
    );
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

/**
 * A CommonJS dependency's `require("net")` throws inside an ESM bundle. This writes the copy that "#NAME" resolves
 * to for bundlers, in which Node's built-in modules come from `process.getBuiltinModule`. The package in the
 * working directory passes esbuild's `build`, so that the root does not depend on esbuild.
 */
export async function bundleDependency(dependency, build) {
  const { metafile } = await build({
    stdin: { contents: `export { default } from "${dependency}";`, resolveDir: process.cwd() },
    outfile: `dist/${dependency}.bundle.js`,
    bundle: true,
    platform: "node",
    format: "esm",
    metafile: true,
    plugins: [replaceRequires],
  });
  writeLicenses(`dist/${dependency}.bundle.LICENSES.txt`, Object.keys(metafile.inputs));
}
