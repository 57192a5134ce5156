import { it } from "vitest";
import { expectLocalScenario } from "../../support/test/scenario.ts";

it("runs the harmful calls without a guard, and blocks them with one", () =>
  expectLocalScenario(new URL("../dist/main.js", import.meta.url)));
