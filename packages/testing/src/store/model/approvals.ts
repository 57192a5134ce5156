import { type Answer, APPROVAL_TIMEOUT_MS, type ModelCall } from "./types.ts";

export class ModelApproval {
  readonly call: ModelCall;
  /** Set by the test, from the guard's response. */
  id = "";
  editedAmount: number | undefined;
  /** It has been pruned or evicted. */
  isRemoved = false;
  #isRejected = false;
  #status: "pending" | "approved" | "closed" = "pending";
  #expiresAt: number;

  constructor(call: ModelCall, now: number) {
    this.call = call;
    this.#expiresAt = now + APPROVAL_TIMEOUT_MS;
  }

  getStatus(now: number): "pending" | "approved" | "closed" {
    return this.isRemoved || now >= this.#expiresAt ? "closed" : this.#status;
  }

  /** Returns whether the answer is accepted. */
  answer(answer: Answer, now: number): boolean {
    const status = this.getStatus(now);
    if (status === "closed" || (status === "approved" && answer !== "reject")) return false;
    this.#isRejected = answer === "reject";
    this.#status = answer === "reject" ? "closed" : "approved";
    this.#expiresAt = now + APPROVAL_TIMEOUT_MS;
    if (typeof answer === "number" && answer !== this.call.args.amount) this.editedAmount = answer;
    return true;
  }

  /** Whether a retry of its call needs a new approval in `warn` and `off` mode, once a block closes it. */
  bindsRetries(mode: string, now: number): boolean {
    const isOverruled = this.#isRejected || this.editedAmount !== undefined;
    return this.isRemoved || isOverruled || (mode !== "block" && this.getStatus(now) === "pending");
  }

  close(): void {
    this.#status = "closed";
  }
}
