// The adapters' own conformance files, unchanged, with every guard behind a real gateway.
import { describe } from "vitest";
import "./through-gateway.ts";

describe("LangGraph", () => import("../../langgraph/test/conformance.test.ts"));
describe("OpenAI Agents", () => import("../../openai-agents/test/conformance.test.ts"));
describe("AI SDK", () => import("../../ai-sdk/test/conformance.test.ts"));
describe("AutoGen", () => import("../../autogen/test/conformance.test.ts"));
describe("Crew", () => import("../../crew/test/conformance.test.ts"));
describe("Claude", () => import("../../claude/test/conformance.test.ts"));
describe("MCP", () => import("../../mcp/test/conformance.test.ts"));
describe("The agent loop", () => import("../../agent/test/conformance.test.ts"));
