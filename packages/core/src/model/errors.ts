import type { Rule } from "./call.ts";

const KIND = Symbol.for("checkrein.error");

/** `instanceof` tests a registered symbol, so it works across two installed copies of this package. */
export abstract class CheckreinError extends Error {
  static readonly kind: string;

  static override [Symbol.hasInstance](value: unknown): boolean {
    const kind = (value as { [KIND]?: string } | null | undefined)?.[KIND];
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass being tested
    return kind !== undefined && (this.kind === undefined || kind === this.kind);
  }

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.kind;
    Object.defineProperty(this, KIND, { value: new.target.kind });
  }
}

/** A harnessed call was blocked, or its result withheld. */
export class BlockedError extends CheckreinError {
  static override readonly kind = "BlockedError";
  readonly rule: Rule;
  readonly reason: string;
  readonly tool: string;
  /** Whether the handler ran. */
  readonly ran: boolean;
  /** If the call is deferred, the id of its pending approval. */
  readonly approval: string | undefined;

  constructor(refusal: { rule: Rule; reason: string; tool: string; ran: boolean; approval?: string }) {
    super(refusal.reason);
    this.rule = refusal.rule;
    this.reason = refusal.reason;
    this.tool = refusal.tool;
    this.ran = refusal.ran;
    this.approval = refusal.approval;
  }
}

/** The guard, an adapter or a store was set up in a way that cannot work, or would not be safe. */
export class SetupError extends CheckreinError {
  static override readonly kind = "SetupError";
}

/** A request was rejected. Nothing was changed. */
export class RequestError extends CheckreinError {
  static override readonly kind = "RequestError";
  readonly code: "invalid" | "not_found" | "conflict" | "forbidden";

  constructor(code: RequestError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/** A store or a gateway cannot be used now. The message is safe to show to a model: no address, no secret. */
export class UnavailableError extends CheckreinError {
  static override readonly kind = "UnavailableError";
}

export function getErrorMessage(thrown: unknown): string {
  try {
    const message = (thrown as { message?: unknown } | null | undefined)?.message;
    if (typeof message === "string") return message;
    return typeof thrown === "object" ? (JSON.stringify(thrown) ?? "") : String(thrown);
  } catch {
    return "an error that cannot be shown";
  }
}
