import { setRevocationExpiry } from "../state/approvals/people.ts";
import { type StoredApproval, WAITING_PREFIX } from "../state/approvals/record.ts";
import type { Store } from "../store/store.ts";
import { iterateEntries } from "./pages.ts";

/** Covers a pruner whose clock is ahead, and a request that was authenticated before the revocation. */
const EXPIRY_MARGIN_MS = 24 * 60 * 60_000;
/** A summary may be large. */
const PAGE_SIZE = 100;

/**
 * Lets pruning remove the revocation of `credential` once each approval that it answered has expired. Call it after
 * the revocation is committed, and only if `credential` can never authenticate again.
 */
export async function scheduleRevocationExpiry(store: Store, credential: string): Promise<void> {
  let lastExpiry = 0;
  const approvals = iterateEntries<StoredApproval>(store, WAITING_PREFIX, { pageSize: PAGE_SIZE });
  for await (const { answers, expiresAt } of approvals)
    if (answers.some((answer) => answer.credential === credential))
      lastExpiry = Math.max(lastExpiry, expiresAt);
  await store.transact((tx) =>
    setRevocationExpiry(tx, credential, Math.max(lastExpiry, tx.now) + EXPIRY_MARGIN_MS),
  );
}
