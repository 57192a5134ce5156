import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { expectLocalScenario } from "../../../examples/support/test/scenario.ts";
import {
  createTemporaryDirectory,
  isCheckreinPackage,
  readManifest,
  root,
} from "../test/helpers/workspace.ts";

const example = join(root, "examples/support");
const { typescript, "@types/node": nodeTypes } = readManifest(root).devDependencies;

/** The support example's third-party dependencies. */
export const EXAMPLE_DEPENDENCIES = Object.entries({
  ...readManifest(example).dependencies,
  typescript,
  "@types/node": nodeTypes,
})
  .filter(([name]) => !isCheckreinPackage(name))
  .map(([name, range]) => `${name}@${range}`);

/** Runs commands with only Node and npm on PATH, and none of the checkout's tools. */
function createShell(cwd: string) {
  const stubDirectory = createTemporaryDirectory(onTestFinished);
  writeFileSync(join(stubDirectory, "pnpm"), "#!/bin/sh\necho 'A user may have no pnpm.' >&2\nexit 127\n", {
    mode: 0o755,
  });
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((directory) => !directory.includes("node_modules"));
  const { NODE_PATH, NODE_ENV, ...inherited } = process.env;
  const env = {
    ...Object.fromEntries(Object.entries(inherited).filter(([name]) => !/^npm_(?!config_)/.test(name))),
    PATH: [stubDirectory, ...path].join(delimiter),
    npm_config_prefer_offline: "true",
  };
  return execa({ cwd, env, extendEnv: false, stdin: "ignore" });
}

export interface Project {
  path: string;
  $: ReturnType<typeof createShell>;
}

export function createProject(): Project {
  const path = createTemporaryDirectory(onTestFinished);
  writeFileSync(join(path, "package.json"), JSON.stringify({ name: "my-agent", type: "module" }));
  return { path, $: createShell(path) };
}

/** Clones the last commit, without uncommitted changes. */
export async function cloneRepository(): Promise<Project> {
  const path = createTemporaryDirectory(onTestFinished);
  await execa`git clone --quiet ${root} ${path}`;
  return { path, $: createShell(path) };
}

/** Returns a name for each installed copy of a package. */
export function listInstalledPackages({ path }: Project): string[] {
  const { packages } = JSON.parse(readFileSync(join(path, "package-lock.json"), "utf8"));
  return Object.keys(packages).flatMap((location) => /.*node_modules\/(.+)/.exec(location)?.[1] ?? []);
}

/** Runs the support example, the CLI and the console. */
export async function expectInstallationToWork({ path, $ }: Project): Promise<void> {
  for (const entry of ["src", "checkrein.yaml"]) {
    cpSync(join(example, entry), join(path, entry), { recursive: true });
  }
  await $`npx --no -- tsc src/main.ts --outDir dist --module nodenext --types node --skipLibCheck --rewriteRelativeImportExtensions`;
  await expectLocalScenario(pathToFileURL(join(path, "dist/main.js")));

  await $`npx --no -- checkrein check checkrein.yaml`;

  // Not through npx, which does not forward SIGTERM.
  const server = $({ reject: false })`node_modules/.bin/checkrein serve --port 0 --json`;
  try {
    const { value: line } = await server.iterable().next();
    if (line === undefined) expect.fail((await server).stderr);
    await expectConsolePage(JSON.parse(line).url);
  } finally {
    server.kill();
  }
  expect((await server).exitCode).toBe(0);
}

async function expectConsolePage(url: string): Promise<void> {
  const page = await (await fetch(url, { headers: { accept: "text/html" } })).text();
  expect(page).toContain("<title>Checkrein");
  const [, script] = /<script type="module"[^>]* src="([^"]+)"/.exec(page) ?? [];
  const { status, headers } = await fetch(new URL(script, url), { method: "HEAD" });
  expect([status, headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
}
