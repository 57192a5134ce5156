import { wrapLanguageModel } from "ai";
import { expect, it } from "vitest";
import { governMiddleware } from "../src/index.ts";
import { CARD_NUMBER, createFixture, createScriptedModel, runners } from "./helpers.ts";

it("drops raw chunks, which contain unchecked results", async () => {
  const { guard } = createFixture({ "*": { redact: ["card_number"] } });
  const scriptedModel = createScriptedModel([{ type: "raw", rawValue: { result: CARD_NUMBER } }]);
  const settings = { prompt: "Search.", include: { rawChunks: true } };
  const ungoverned = await runners.streamText({
    ...settings,
    model: createScriptedModel([{ type: "raw", rawValue: CARD_NUMBER }]),
  });
  expect(JSON.stringify(ungoverned)).toContain(CARD_NUMBER);
  const model = wrapLanguageModel({ model: scriptedModel, middleware: governMiddleware(guard) });
  expect(JSON.stringify(await runners.streamText({ ...settings, model }))).not.toContain(CARD_NUMBER);
});
