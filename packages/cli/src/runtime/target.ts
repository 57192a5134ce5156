import { resolve } from "node:path";
import { type Admin, createAdmin, type Policy, type Store } from "@checkrein/core";
import type { OptionSpec, OptionSpecs, OptionValues } from "./command.ts";
import { UsageError } from "./exit.ts";
import { escapeUnprintable } from "./output.ts";

export const DEFAULT_STORE = "checkrein.db";

/** For a command that needs the store itself. */
export const storeOption = {
  value: "PATH_OR_URL",
  env: "CHECKREIN_STORE",
  default: DEFAULT_STORE,
  help: "a SQLite file or a postgres:// URL",
} as const satisfies OptionSpec;

/** For a command that works on a store or through a gateway. */
export const targetOptions = {
  store: {
    value: "PATH_OR_URL",
    help: `a SQLite file or a postgres:// URL (default: ${DEFAULT_STORE}; env: CHECKREIN_STORE)`,
  },
  url: { value: "URL", help: "a gateway, instead of a store (env: CHECKREIN_URL)" },
  key: { value: "KEY", env: "CHECKREIN_KEY", help: "a key for that gateway" },
} as const satisfies OptionSpecs;

export type TargetValues = OptionValues<typeof targetOptions>;
export type Target = { store: string; url?: undefined } | { url: string; key: string; store?: undefined };

/** Only `create` creates a store, so a mistyped path is an error and not a new, empty store. */
export type Access = "read" | "write" | "create";

export const isPostgres = (location: string): boolean => /^postgres(ql)?:\/\//.test(location);

/** Either option overrides both environment variables. */
export function readTarget(options: TargetValues, defaultStore = DEFAULT_STORE): Target {
  const hasOption = options.store !== undefined || options.url !== undefined;
  const { store, url } = hasOption
    ? options
    : { store: process.env.CHECKREIN_STORE, url: process.env.CHECKREIN_URL };
  if (store && url) {
    const conflict = hasOption
      ? "--store and --url were both given"
      : "CHECKREIN_STORE and CHECKREIN_URL are both set";
    throw new UsageError(`${conflict}. Choose one, with --store or --url.`);
  }
  if (!url) return { store: store || defaultStore };
  if (!options.key) throw new UsageError("A gateway needs a key. Set CHECKREIN_KEY, or give --key.");
  return { url, key: options.key };
}

/** No part of a database's URL is shown: a password with a stray / or @ would parse as its host or path. */
export function formatStore(location: string): string {
  return isPostgres(location.trim()) ? "the PostgreSQL store" : escapeUnprintable(resolve(location.trim()));
}

export function formatTarget(options: TargetValues): string {
  const target = readTarget(options);
  return target.store === undefined
    ? `the gateway at ${new URL(target.url).origin}`
    : formatStore(target.store);
}

/** Loads only the driver that the location needs. The caller closes the store. */
export async function openStore(input: string, access: Access): Promise<Store> {
  const location = input.trim();
  const create = access === "create";
  if (isPostgres(location)) {
    const { postgresStore } = await import("@checkrein/store-postgres");
    return postgresStore(location, { create });
  }
  // The location is not echoed, since a mistyped database URL contains a password.
  if (/:\/\/|^postgres(ql)?:|:.*@|password\s*=/i.test(location)) {
    throw new UsageError(
      "A store is a SQLite file or a postgres://user:password@host/database URL. For a gateway, use --url.",
    );
  }
  const { sqliteStore } = await import("@checkrein/store-sqlite");
  return sqliteStore(location, { create, readOnly: access === "read" });
}

export async function withStore<Result>(
  location: string,
  access: Access,
  task: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await openStore(location, access);
  try {
    return await task(store);
  } finally {
    await store.close();
  }
}

/** The same `Admin`, whether the options name a store or a gateway. A gateway has its own policy. */
export async function withAdmin<Result>(
  options: TargetValues,
  { access, policy }: { access: Exclude<Access, "create">; policy?: Policy },
  task: (admin: Admin) => Promise<Result>,
): Promise<Result> {
  const target = readTarget(options);
  if (target.store === undefined) {
    const { connectAdmin } = await import("@checkrein/client");
    return task(connectAdmin(target));
  }
  return withStore(target.store, access, (store) => task(createAdmin({ store, policy })));
}
