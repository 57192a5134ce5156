import { it } from "vitest";
import { expectGatewayScenario, expectLocalScenario } from "../../support/test/scenario.ts";

it("loses everything unchecked, and nothing governed", () =>
  expectLocalScenario(new URL("../dist/main.js", import.meta.url)));

it("tells the same story through a gateway", () =>
  expectGatewayScenario(new URL("../dist/main.js", import.meta.url)));
