import { expectTypeOf } from "vitest";
import { createRelay, type Guard, governMessages } from "../src/index.ts";

interface Message {
  type: string;
  source: string;
}

declare const guard: Guard;
declare const stream: AsyncIterable<Message>;

for await (const createMessage of governMessages(stream, guard)) {
  expectTypeOf(createMessage).toEqualTypeOf<Message>();
  expectTypeOf(await createRelay(guard)(createMessage)).toEqualTypeOf<Message>();
}

// @ts-expect-error: JSON text has to be parsed first
createRelay(guard)("{}");
