import type { Guard } from "@checkrein/core";

/** Compiled once for each kind of decorator, and then run. */
export function payments(guard: Guard): (() => Promise<number>)[] {
  class Till {
    cash = 200;

    @guard.harness
    async pay({ amount }: { amount: number }): Promise<number> {
      return this.cash - amount;
    }

    @guard.harness({ name: "pay", params: ["amount"] })
    async hand(amount: number): Promise<number> {
      return this.cash - amount;
    }

    // @ts-expect-error: its callers would get a promise where they expect a number
    @guard.harness
    count(): number {
      return this.cash;
    }
  }
  const till = new Till();
  return [
    () => till.pay({ amount: 5 }),
    () => till.hand(7),
    () => till.pay({ amount: 101 }),
    () => till.hand(101),
  ];
}
