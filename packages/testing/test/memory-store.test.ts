import { memoryStore } from "@checkrein/core";
import { describeStore } from "../src/store/index.ts";

describeStore("the memory store", () => ({ store: memoryStore() }), { durable: false });
