// Bundles the command into CommonJS scripts, which the launcher runs with a code cache. A process runs one of them.
// The workspace's packages are bundled from their source, so it has one copy of core. A module still runs only when
// it is imported.
import { isBuiltin } from "node:module";
import { join, relative, sep } from "node:path";
import { build } from "rolldown";
import { LIBRARY_RESOLUTION, writeLicenses } from "../../../scripts/bundle.mjs";
import { publishedPackages, readManifest } from "../../../scripts/packages.mjs";

/** Every other library stays installed, so that drivers, servers and protocol clients get their own updates. */
const BUNDLED_LIBRARIES = new Set([
  ...Object.keys(readManifest("../core").dependencies),
  "cli-truncate",
  "commander",
  "string-width",
]);
/** Libraries that are slow to initialize and that few calls use, each with the members that core reads. */
const DEFERRED_LIBRARIES = {
  ibantools: ["countrySpecs"],
  "libphonenumber-js/min/metadata": ["default.countries"],
  re2js: ["RE2JS", "RE2JSSyntaxException"],
  yaml: ["isAlias", "isMap", "isScalar", "isSeq", "LineCounter", "parseDocument"],
};
/**
 * Calls that are dropped if their result is unused: zod's constructors, and those with which cel-js sets up its
 * evaluator. Core uses only its parser.
 */
const PURE_FUNCTIONS = ["z", "registerOverloads"];
const EXTERNAL_PREFIX = "\0external:";
const DEFERRED_PREFIX = "\0deferred:";

const findOwner = (file) => publishedPackages.find(({ path }) => file.startsWith(join(path, "src") + sep));
const getPackageName = (specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

const formatRequire = (path) => `process.getBuiltinModule("module").createRequire(${path})`;
const formatUrl = (path) => `process.getBuiltinModule("url").pathToFileURL(${path}).href`;

/**
 * Returns the real path of a package's entry file. Its source is copied into the bundle. `require.resolve` takes
 * milliseconds to read `exports`, so it is left for installations that have no `node_modules`.
 */
function findEntryFile(require, name) {
  const { existsSync, realpathSync } = process.getBuiltinModule("fs");
  const candidates = require.resolve.paths(name).map((directory) => `${directory}/${name}/dist/index.js`);
  const file = candidates.find(existsSync);
  return file ? realpathSync.native(file) : require.resolve(name);
}

/** Returns an expression for the path of `file` in a package's `dist`, wherever the package is installed. */
function formatDistPath({ manifest: { name } }, file) {
  const directory = name === "checkrein" ? "__dirname" : `(${findEntryFile})(require, "${name}"), ".."`;
  return `process.getBuiltinModule("path").join(${directory}, "${file}")`;
}

/** Replaces each of `DEFERRED_LIBRARIES` by a module of getters, so that it runs when a member is first read. */
const deferLibraries = {
  name: "defer-libraries",
  resolveId: {
    filter: { id: new RegExp(`^(?:${Object.keys(DEFERRED_LIBRARIES).join("|")})$`) },
    async handler(specifier, importer) {
      const { id } = await this.resolve(specifier, importer);
      return `${DEFERRED_PREFIX}${JSON.stringify([specifier, id])}`;
    },
  },
  load: {
    filter: { id: new RegExp(`^${DEFERRED_PREFIX}`) },
    handler(id) {
      const [specifier, file] = JSON.parse(id.slice(DEFERRED_PREFIX.length));
      const getters = DEFERRED_LIBRARIES[specifier].map(
        (member) =>
          `get ${member.split(".").at(-1)}() { return (library ??= require(${JSON.stringify(file)})).${member}; }`,
      );
      return { code: `let library; module.exports = { ${getters} };`, moduleType: "js" };
    },
  },
};

/** Rolldown would hoist the `require` of an ordinary external, so that every command would load it. */
const resolveImports = {
  name: "resolve-imports",
  resolveId: {
    filter: { id: /^[@#\w]/ },
    async handler(specifier, importer = "") {
      if (isBuiltin(specifier)) return `${EXTERNAL_PREFIX}process.getBuiltinModule("${specifier}")`;
      const owner = findOwner(importer);
      if (!owner || BUNDLED_LIBRARIES.has(getPackageName(specifier))) return null;
      const compiledFile = (await this.resolve(specifier, importer))?.id;
      if (!compiledFile)
        throw new Error(`${importer} imports "${specifier}", which is not installed and built.`);
      const sourceFile = compiledFile.replace(/(?<=[\\/])dist([\\/](?:(?!dist[\\/]).)*)\.js$/, "src$1.ts");
      if (findOwner(sourceFile)) return this.resolve(sourceFile, importer);
      // With pnpm, a library resolves only from the package that depends on it.
      return `${EXTERNAL_PREFIX}${formatRequire(formatDistPath(owner, "index.js"))}("${specifier}")`;
    },
  },
  load: {
    filter: { id: new RegExp(`^${EXTERNAL_PREFIX}`) },
    handler: (id) => ({ code: `module.exports = ${id.slice(EXTERNAL_PREFIX.length)};`, moduleType: "js" }),
  },
};

/** A module finds scripts and data files relative to its compiled file, as it does outside the bundle. */
const replaceImportMeta = {
  name: "replace-import-meta",
  transform: {
    filter: { code: "import.meta." },
    handler(code, id) {
      const owner = findOwner(id);
      if (!owner) return null;
      const file = relative(join(owner.path, "src"), id).replaceAll(sep, "/").replace(/\.ts$/, ".js");
      const path = formatDistPath(owner, file);
      const resolver = `(specifier) => ${formatUrl(`${formatRequire(path)}.resolve(specifier)`)}`;
      return code
        .replaceAll("import.meta.url", formatUrl(path))
        .replaceAll("import.meta.resolve", `(${resolver})`);
    },
  },
};

/** The launcher reads the script as Latin-1, which is a copy. `asciiOnly` escapes all but `String.raw` templates. */
const escapeRawTemplates = {
  name: "escape-raw-templates",
  generateBundle(_, chunks) {
    for (const chunk of Object.values(chunks)) {
      const escapeCharacter = (character) => `\${"\\u{${character.codePointAt(0).toString(16)}}"}`;
      chunk.code = chunk.code.replace(/\P{ASCII}/gu, escapeCharacter);
    }
  },
};

/** Returns the files that the bundle contains. */
async function writeBundle(input, file, { keepsNames }) {
  const { output } = await build({
    ...LIBRARY_RESOLUTION,
    input,
    treeshake: { manualPureFunctions: PURE_FUNCTIONS },
    plugins: [deferLibraries, resolveImports, replaceImportMeta, escapeRawTemplates],
    // Such as another member of `import.meta`, which would be undefined.
    onLog: (level, log, report) => report(level === "warn" ? "error" : level, log),
    output: {
      file,
      format: "cjs",
      strict: true,
      codeSplitting: false,
      comments: false,
      postBanner: "(function (exports, require, __dirname) {",
      postFooter: "})",
      minify: { compress: true, mangle: !keepsNames, codegen: { asciiOnly: true } },
    },
  });
  return output[0].moduleIds.filter((id) => !id.startsWith(DEFERRED_PREFIX));
}

// A hook runs twice for each tool call, so it does not read and restore the other commands. Unlike them,
// it prints no stack trace.
const moduleFiles = await Promise.all([
  writeBundle("src/main.ts", "dist/main.cjs", { keepsNames: true }),
  writeBundle("src/hook/main.ts", "dist/hook.cjs", { keepsNames: false }),
]);
writeLicenses("dist/LICENSES.txt", moduleFiles.flat());

await build({
  input: "src/launcher.ts",
  platform: "node",
  output: { file: "dist/launcher.cjs", format: "cjs" },
});
