import { type Checkpoint, createAdmin, type Verification } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import type { AnswerOf } from "./api/routes.ts";

type VerificationRecord = NonNullable<AnswerOf<"lastVerification">["last"]>;

const RECORD_KEY = "gateway/verification";

/** Verifies the log and stores the result, so that every gateway reports a failure, also after a restart. */
export async function recordVerification(store: Store): Promise<Verification> {
  const time = await store.transact((tx) => tx.now);
  const verification = await createAdmin({ store }).verify();
  await store.transact((tx) => {
    // A slow success must not replace the result of a run that started later.
    if (verification.ok && (tx.get<VerificationRecord>(RECORD_KEY)?.time ?? 0) > time) return;
    tx.set(RECORD_KEY, { time, verification } satisfies VerificationRecord, "always");
  });
  return verification;
}

/** Verification reads the whole log, so concurrent requests without a checkpoint share one run. */
export class Verifier {
  readonly #store: Store;
  #pending: Promise<Verification> | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  get isRunning(): boolean {
    return this.#pending !== undefined;
  }

  async readLastVerification(): Promise<VerificationRecord | undefined> {
    return this.#store.transact((tx) => tx.get<VerificationRecord>(RECORD_KEY));
  }

  async verifyLog(checkpoint?: Checkpoint): Promise<Verification> {
    if (!checkpoint) {
      this.#pending ??= recordVerification(this.#store).finally(() => {
        this.#pending = undefined;
      });
      return this.#pending;
    }
    const verification = await createAdmin({ store: this.#store }).verify(checkpoint);
    // The checkpoint may be of another log, so only a failure that occurs without it is stored.
    if (!verification.ok) await this.verifyLog();
    return verification;
  }
}
