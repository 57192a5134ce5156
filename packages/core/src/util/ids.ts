import { randomBytes } from "node:crypto";

/** The format of `createId`'s result. No card number or secret has it. */
export const ID_PATTERN = String.raw`[a-z\d]{8,9}x[a-f\d]{12}x[a-z\d]{3,6}`;

let processTag: string | undefined;
let lastTime = 0;
let prefix = "";
let counter = 0;

/** Unique across processes and ordered by time, which keeps a store's index inserts adjacent. Not a secret. */
export function createId(): string {
  const time = Date.now();
  if (time > lastTime) {
    // Not at module scope, where workerd forbids random values.
    processTag ??= randomBytes(6).toString("hex");
    lastTime = time;
    prefix = `${time.toString(36)}x${processTag}x`;
    counter = 36 ** 2;
  }
  return prefix + (counter++).toString(36);
}
