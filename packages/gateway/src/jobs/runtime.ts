import { type Admin, createAdmin, type Policy } from "@checkrein/core";
import {
  type AdminContext,
  createEngine,
  createTransactor,
  type Engine,
  type ResolveResponse,
  selectTenants,
} from "@checkrein/core/internal/engine";
import type { Store } from "@checkrein/core/store";

interface RuntimeOptions {
  policy: Policy;
  store: Store;
  now?: () => number;
}

/** Core's interfaces to one policy and one store. */
export class Runtime {
  readonly policy: Policy;
  readonly engine: Engine<ResolveResponse>;
  readonly transact: AdminContext["transact"];
  readonly #options: RuntimeOptions;
  readonly #admin: Admin;

  constructor(options: RuntimeOptions) {
    this.policy = options.policy;
    this.engine = createEngine(options);
    this.transact = createTransactor(options);
    this.#options = options;
    this.#admin = createAdmin(options);
  }

  /** Without `tenants`, the admin is unrestricted. */
  getAdmin(tenants?: readonly string[]): Admin {
    return tenants ? createAdmin({ ...this.#options, tenants }) : this.#admin;
  }

  getAdminContext(tenants: readonly string[] | undefined): AdminContext {
    const context = { ...this.#options, transact: this.transact };
    return tenants ? selectTenants(context, tenants) : context;
  }
}
