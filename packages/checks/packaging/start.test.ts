import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findFrameworks, isDriver } from "../test/helpers/workspace.ts";
import { cloneRepository } from "./project.ts";

it("runs `npm start` on a fresh clone, with nothing to compile and only the example's framework", async () => {
  const { path, $ } = await cloneRepository();
  const { stdout } = await $`npm start`;
  expect(stdout).toContain("$40 refunded, 2 of 2 orders left");

  const store = join(path, "node_modules/.pnpm");
  const installed = readdirSync(store).map((directory) =>
    directory.replace("+", "/").replace(/(?<=.)@.*/, ""),
  );
  expect(findFrameworks(installed)).toEqual(["LangChain"]);
  expect(
    installed.filter((name) => isDriver(name) || /^(playwright|@modelcontextprotocol)/.test(name)),
  ).toEqual([]);
  expect((await $`find ${store} -name binding.gyp`).stdout).toBe("");
});
