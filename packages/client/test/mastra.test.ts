// Separate from conformance.test.ts, because Mastra needs a later Node version.
import { describe } from "vitest";
import "./through-gateway.ts";

describe("Mastra", () => import("../../mastra/test/conformance.test.ts"));
