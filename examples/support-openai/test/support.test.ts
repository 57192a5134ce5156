import { it } from "vitest";
import { expectGatewayScenario, expectLocalScenario } from "../../support/test/scenario.ts";

it("runs every call without a guard, and blocks the violations with one", () =>
  expectLocalScenario(new URL("../dist/main.js", import.meta.url)));

it("produces the same verdicts through a gateway", () =>
  expectGatewayScenario(new URL("../dist/main.js", import.meta.url)));
