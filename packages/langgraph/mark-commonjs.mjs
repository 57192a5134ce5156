// Node and TypeScript take a file's module system from the nearest package.json.
import { writeFileSync } from "node:fs";

writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
