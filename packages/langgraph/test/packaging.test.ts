import { expect, it } from "vitest";
import { buildApplication, runApplication } from "./application.ts";

const EXPECTED = { paid: [10, 30] };

it("runs in a CommonJS project", async () => {
  const code = await buildApplication({ format: "cjs" });
  expect(await runApplication(code, "cjs", { isInstalled: true })).toEqual(EXPECTED);
});

it.each(["cjs", "esm"])("runs from a minified %s bundle", async (format) => {
  const code = await buildApplication({ format, bundle: true, minify: true });
  expect(await runApplication(code, format)).toEqual(EXPECTED);
});

it("runs from a bundle of a CommonJS project", async () => {
  const code = await buildApplication(
    { format: "cjs", bundle: true },
    await buildApplication({ format: "cjs" }),
  );
  expect(await runApplication(code, "cjs")).toEqual(EXPECTED);
});

it("runs from a bundle with LangGraph's build for edge runtimes", async () => {
  const code = await buildApplication({ format: "esm", bundle: true, conditions: ["browser", "module"] });
  expect(await runApplication(code, "esm")).toEqual(EXPECTED);
});
