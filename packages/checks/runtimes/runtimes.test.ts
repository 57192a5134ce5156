// Run `npm run pack` first.
import { expect, it } from "vitest";
import { EXPECTED_REPORT, EXPECTED_TARGET_REPORTS, installProject, startServices } from "./helpers.ts";

it.each([
  ["bun", ["run", "--no-install"]],
  ["deno", ["run", "--allow-env", "--allow-read", "--allow-net=127.0.0.1"]],
] as const)("%s runs core, the client and the PostgreSQL store", async (runtime, args) => {
  const { $ } = await installProject(runtime);
  const env = { SERVICES: JSON.stringify(await startServices()) };
  const { stdout } = await $({ env })`node_modules/.bin/${runtime} ${[...args]} main.mjs`;
  expect(JSON.parse(stdout)).toMatchObject(EXPECTED_TARGET_REPORTS);
});

it("a CommonJS TypeScript project compiles against core and runs", async () => {
  const { $ } = await installProject("typescript", "@types/node");
  await $`npm pkg set type=commonjs`;
  for (const module of ["commonjs", "nodenext"]) {
    await $`node_modules/.bin/tsc commonjs.cts --module ${module} --strict --types node`;
    expect(JSON.parse((await $`node commonjs.cjs`).stdout)).toMatchObject(EXPECTED_REPORT);
  }
});
