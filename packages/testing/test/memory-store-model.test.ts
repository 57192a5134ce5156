import { memoryStore } from "@checkrein/core";
import { describeReferenceModel } from "../src/store/index.ts";

const maxBytes = 2 ** 20;

describeReferenceModel(() => ({ store: memoryStore({ maxBytes }) }), {
  scenarioCount: 600,
  evictionBytes: maxBytes / 4,
});
