// Stages the built packages for the two installation methods that need no registry. See docs/install.md.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getTarballName, publishedPackages, root } from "./packages.mjs";
import { runNpm } from "./run.mjs";

const tarballs = new Map(publishedPackages.map(({ manifest }) => [manifest.name, getTarballName(manifest)]));

/** Writes `tarballs/`. Workspace dependencies become `file:` paths, so that they never resolve from a registry. */
export function writeTarballs() {
  const staging = mkdtempSync(join(tmpdir(), "checkrein-pack-"));
  const staged = stagePackages(staging, ({ dependencies = {}, ...manifest }) => ({
    ...manifest,
    dependencies: Object.fromEntries(
      Object.entries(dependencies).map(([name, range]) => [
        name,
        tarballs.has(name) ? `file:${tarballs.get(name)}` : range,
      ]),
    ),
  }));
  const destination = createEmptyDirectory("tarballs");
  runNpm(["pack", "--pack-destination", destination, ...staged], { quiet: true });
  rmSync(staging, { recursive: true });

  // npm resolves a `file:` path relative to the dependent tarball. pnpm needs overrides.
  const overrides = [...tarballs].map(([name, file]) => `  "${name}": file:tarballs/${file}\n`).join("");
  const settings = `\noverrides:\n${overrides}allowBuilds:\n  better-sqlite3: true\n`;
  writeFileSync(join(destination, "pnpm.yaml"), settings);
  for (const file of tarballs.values()) console.log(join("tarballs", file));
}

/**
 * Writes `dist/`, to which the root's `file:` dependencies point. npm installs nothing for a linked package,
 * so the root lists their dependencies, and these copies declare none that npm could report as missing.
 */
export function writeLinkTargets() {
  stagePackages(
    createEmptyDirectory("dist"),
    ({ dependencies, peerDependencies, peerDependenciesMeta, ...rest }) => rest,
  );
}

function stagePackages(parent, rewrite) {
  return publishedPackages.map(({ directory, path, manifest: { scripts, devDependencies, ...manifest } }) => {
    const copy = join(parent, directory);
    for (const entry of [...manifest.files, "README.md"]) {
      cpSync(join(path, entry), join(copy, entry), { recursive: true });
    }
    cpSync(join(root, "LICENSE"), join(copy, "LICENSE"));
    writeFileSync(join(copy, "package.json"), `${JSON.stringify(rewrite(manifest), null, 2)}\n`);
    return copy;
  });
}

function createEmptyDirectory(name) {
  const path = join(root, name);
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path);
  return path;
}
