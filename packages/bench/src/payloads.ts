import { createSeededRandom } from "./workload.ts";

export const MIB = 2 ** 20;

const WORDS = "the order was sent on time and our customer asked for a refund of its price by return".split(
  " ",
);

/** One for each detector. The numbers are reserved by their issuers for testing. */
const SENSITIVE = [
  "4242 4242 4242 4242",
  "GB82WEST12345698765432",
  "078-05-1121",
  "someone@example.com",
  "+44 20 7946 0958",
  `ghp_${"aB3dE6gH9".repeat(4)}`,
];

/** `clean` contains nothing sensitive. `redacted` is the expected redaction of `sensitive`. */
export type Content = "clean" | "sensitive" | "redacted";

export interface Order {
  id: string;
  total: number;
  paid: boolean;
  note: string;
}

/** Creates up to `bytes` of orders as JSON. One note in twenty contains a sensitive value. */
export function createOrders(bytes: number, content: Content = "clean"): Order[] {
  const drawInteger = createSeededRandom(3);
  const createSentence = (length: number): string =>
    Array.from({ length }, () => WORDS[drawInteger(0, WORDS.length - 1)]).join(" ");
  const list: Order[] = [];
  for (let used = 0; ; ) {
    const isSensitive = content !== "clean" && list.length % 20 === 0;
    const secret = SENSITIVE[(list.length / 20) % SENSITIVE.length] ?? "";
    const [start, end] = [createSentence(4), createSentence(4)];
    const order = {
      id: `O-${drawInteger(1000, 99_999)}`,
      total: drawInteger(100, 99_999) / 100,
      paid: drawInteger(0, 1) === 1,
      note: isSensitive ? `${start} ${secret} ${end}` : `${start} ${end}`,
    };
    used += JSON.stringify(order).length + 1;
    if (used > bytes && list.length > 0) return JSON.parse(JSON.stringify(list));
    list.push(
      isSensitive && content === "redacted" ? { ...order, note: `${start} [redacted] ${end}` } : order,
    );
  }
}

export function roundTripJson(value: unknown): boolean {
  return JSON.parse(JSON.stringify(value)) !== undefined;
}
