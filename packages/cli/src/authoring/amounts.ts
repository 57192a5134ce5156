const AMOUNT_NAME = /(?:^|_)(?:amount|price|cost|total|fee|cents)(?:_(?:in_)?(?:cents|usd|eur|gbp))?$/;

/** Returns the argument that is most likely a monetary amount. */
export function findAmountArgument(names: readonly string[]): string | undefined {
  return names.includes("amount") ? "amount" : names.find(isAmountName);
}

export function isAmountName(name: string): boolean {
  return (
    /^[a-z_]\w*$/i.test(name) && AMOUNT_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase())
  );
}

/** Returns the `amount:` line for the argument, unless it is the default. */
export function formatAmountLines(name: string): string[] {
  return name === "amount" ? [] : [`amount: args.${name}`];
}
