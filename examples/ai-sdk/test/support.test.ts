import { it } from "vitest";
import { expectTheStory, expectTheStoryAtAGateway } from "../../support/test/story.ts";

it("runs the harmful calls without a guard, and blocks them with one", () =>
  expectTheStory(new URL("../dist/main.js", import.meta.url)));

it("produces the same verdicts through a gateway", () =>
  expectTheStoryAtAGateway(new URL("../dist/main.js", import.meta.url)));
