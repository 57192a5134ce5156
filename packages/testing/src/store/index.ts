export { describeStore } from "./conformance.ts";
export {
  createEventDraft,
  createSeededRandom,
  recordEvents,
  type StoreFactory,
  type StoreFixture,
  type Tamper,
  times,
} from "./helpers.ts";
export { describeReferenceModel } from "./model/index.ts";
export { describeProcesses, type SharedStore } from "./processes.ts";
export { describeSensitiveData } from "./sensitive-data.ts";
export { describeFixture, writeFixture } from "./upgrades.ts";
