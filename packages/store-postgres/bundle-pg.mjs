import { build } from "esbuild";
import { bundleDependency } from "../../scripts/bundle-dependency.mjs";

await bundleDependency("pg", build);
