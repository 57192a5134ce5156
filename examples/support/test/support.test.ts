import { it } from "vitest";
import { expectGatewayScenario, expectLocalScenario } from "./scenario.ts";

it("blocks the large refund and the delete only when governed", () =>
  expectLocalScenario(new URL("../dist/main.js", import.meta.url)));

it("records the same events through a gateway", () =>
  expectGatewayScenario(new URL("../dist/main.js", import.meta.url)));
