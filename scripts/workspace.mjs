// Implements the root's npm scripts. Requires only Node and npm.
import { writeLinkTargets, writeTarballs } from "./distribute.mjs";
import { publishedPackages, readManifest, root } from "./packages.mjs";
import { runPnpm } from "./run.mjs";

const quiet = { quiet: true };
const install = ["install", "--frozen-lockfile"];
const rootFilter = ["--filter", readManifest(root).name];

/** Skips install scripts, because the build needs no native module. */
function buildPublished() {
  console.error("Installing and building…");
  const filters = publishedPackages.flatMap(({ manifest }) => ["--filter", `${manifest.name}...`]);
  runPnpm([...install, "--ignore-scripts", ...rootFilter, ...filters], quiet);
  runPnpm(["run", "build", ...filters], quiet);
}

function runTests(args) {
  runPnpm(install);
  runPnpm(["run", "build"]);
  runPnpm(["exec", "vitest", "run", ...args]);
}

const tasks = {
  start(args) {
    const example = "example-support";
    // Not turbo, which would also build what only tests need, such as the SQLite store.
    const filters = ["--filter-prod", `${example}...`];
    console.error("Installing and building what the example needs…");
    runPnpm([...install, ...rootFilter, ...filters], quiet);
    runPnpm([...filters, "run", "build"], quiet);
    runPnpm(["--silent", "--filter", example, "run", "start", ...args]);
  },

  test(args) {
    // A path selects its slow tests too.
    const startsWithPath = /^[^-]/.test(args[0] ?? "");
    runTests(["--project=main*", ...(startsWithPath ? ["--project=slow*"] : []), ...args]);
  },

  "test:slow"(args) {
    runTests(["--project=slow*", ...args]);
  },

  bench(args) {
    console.error("Installing and building…");
    runPnpm(install, quiet);
    runPnpm(["run", "build", "--filter=@checkrein/bench"], quiet);
    runPnpm(["--silent", "--filter", "@checkrein/bench", "run", "bench", ...args]);
  },

  pack() {
    buildPublished();
    writeTarballs();
  },

  prepare() {
    // Also runs on every install in the checkout. The variable is set only when npm installs this as a dependency.
    if (!process.env.npm_package_resolved) return;
    buildPublished();
    writeLinkTargets();
  },
};

const [task, ...args] = process.argv.slice(2);
tasks[task](args);
