import type { Transact } from "../engine/transactor.ts";
import type { Policy } from "../policy/policy.ts";
import type { Store } from "../store/store.ts";

/** What each group of `Admin` methods is built from. */
export interface AdminContext {
  store: Store;
  transact: Transact;
  policy: Policy | undefined;
  /** The operator has access to only some tenants, and so may not read the policy. */
  isRestricted?: boolean;
}
