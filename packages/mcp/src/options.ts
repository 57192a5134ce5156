import { type Guard, type Identity, type Risk, SetupError } from "@checkrein/core";
import { emitWarning, getErrorMessage, requireGuard, requireKnownOptions } from "@checkrein/core/internal";

export type TrustTier = "trusted" | "limited" | "sandboxed";

export const TIER_RISK: Record<TrustTier, Risk> = { trusted: "low", limited: "medium", sandboxed: "high" };

/** The transport's information about the sender of a request. */
export interface Caller {
  /** From the server's own authentication, if it has any. */
  authInfo?: { clientId: string; scopes: string[]; extra?: Record<string, unknown> };
  sessionId?: string;
}

export interface GovernOptions {
  /** Sets the risk of the server's tools: low, medium or high. Without it, risk is guessed from each name. */
  trust?: TrustTier;
  /** The identity of each call. An enclosing `guard.turn` takes precedence. */
  identity?: Identity | ((caller: Caller) => Identity | Promise<Identity>);
  /** A turn ends after this long without a call. 30 seconds by default. */
  turnIdleMs?: number;
  /** A turn ends at this age, even while calls continue. 5 minutes by default. */
  turnLongestMs?: number;
  /** Receives errors that the client does not, such as a misspelled argument in a rule. By default, a process warning. */
  onError?: (error: Error) => void;
}

/** `otherNames` lists the caller's additional options, such as a proxy's `server`. */
export function checkOptions<Options extends GovernOptions>(
  guard: Guard,
  options: Options,
  otherNames: readonly (keyof Options & string)[] = [],
): void {
  requireGuard(guard);
  requireKnownOptions("The MCP adapter", options, [
    "trust",
    "identity",
    "turnIdleMs",
    "turnLongestMs",
    "onError",
    ...otherNames,
  ]);
  const { trust, turnIdleMs, turnLongestMs } = options;
  if (trust !== undefined && !Object.hasOwn(TIER_RISK, trust)) {
    throw new SetupError(`\`trust\` must be one of: ${Object.keys(TIER_RISK).join(", ")}.`);
  }
  for (const [name, durationMs] of Object.entries({ turnIdleMs, turnLongestMs })) {
    if (durationMs !== undefined && !(durationMs > 0))
      throw new SetupError(`\`${name}\` must be a number above 0.`);
  }
}

export function createErrorReporter({ onError }: GovernOptions): (error: unknown) => void {
  return (error) => {
    if (onError) onError(error instanceof Error ? error : new Error(getErrorMessage(error)));
    else emitWarning("The MCP adapter", getErrorMessage(error));
  };
}
