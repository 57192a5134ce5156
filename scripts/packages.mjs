import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function readManifest(path) {
  return JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
}

/** The workspace's packages under `packages` or `examples`. */
export function listPackages(parent, baseDirectory = root) {
  return readdirSync(join(baseDirectory, parent))
    .map((directory) => ({ directory, path: join(baseDirectory, parent, directory) }))
    .filter(({ path }) => existsSync(join(path, "package.json")))
    .map((location) => ({ ...location, manifest: readManifest(location.path) }));
}

export const publishedPackages = listPackages("packages").filter(({ manifest }) => !manifest.private);

/** Returns the file name that `npm pack` writes. */
export function getTarballName({ name, version }) {
  return `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
}
