// Opens a hook's store and its guard.
import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createGuard, type Guard, loadPolicy, type Policy, SetupError, type Store } from "@checkrein/core";
import { loadPolicyWithCache, type TextCache } from "@checkrein/core/internal/engine";
import { setSqlAnalyzerLoader } from "@checkrein/core/internal/sql";
import { DEFAULT_STORE, openStore, readTarget, type Target } from "../runtime/target.ts";
import type { RunOptions } from "./options.ts";

export interface Connection {
  guard: Guard;
  /** The policy's file and those that it includes. */
  policyFiles: string[];
}

/** Has the policy and the store of a user's hooks, and the session state of hooks that use a gateway. */
export const getUserDirectory = (): string => join(homedir(), ".checkrein");

/** A host may start the hook in any directory, so the default store is beside the policy. */
export function readHookTarget({
  policy,
  store,
  url,
  key,
}: Pick<RunOptions, "policy" | "store" | "url" | "key">): Target {
  return readTarget({ store, url, key }, resolve(dirname(policy), DEFAULT_STORE));
}

/** A new store would have no kill switch and no totals, so only `hook install` creates one. */
export function openSessionStore({ store }: Target): Promise<Store> {
  if (store !== undefined) return openStore(store, "write").catch(addCreationHint);
  // Losing this file allows nothing: a value then has no source, and a result is evaluated as unauthorized.
  const path = join(getUserDirectory(), "sessions.db");
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return openStore(path, "create");
}

function addCreationHint(error: unknown): never {
  if (!(error instanceof SetupError)) throw error;
  const hint = "`hook run` creates no store. `checkrein hook install` does, given the same options.";
  throw new SetupError(`${error.message} ${hint}`, { cause: error });
}

/** The guard has no approver, so a call that requires approval is returned as pending. */
export async function connect(options: RunOptions, target: Target, store: Store): Promise<Connection> {
  if (target.store === undefined) {
    const { connectGuard } = await import("@checkrein/client");
    // The hook has no reviewer's key: every answer is given at the gateway.
    const settings = { agent: options.agent, approver: "pause", reviewerKey: () => undefined } as const;
    return { guard: await connectGuard({ ...target, ...settings }), policyFiles: [options.policy] };
  }
  const policy = await loadHookPolicy(options.policy, options.policyCache);
  const policyFiles = policy.files.flatMap(({ file }) => file ?? []);
  return { guard: createGuard({ policy, store, agent: selectAgent(policy, options.agent) }), policyFiles };
}

export function loadHookPolicy(file: string, cache?: TextCache): Promise<Policy> {
  setSqlAnalyzerLoader(async () => (await import("@checkrein/sql")).loadAnalyzer());
  return cache ? loadPolicyWithCache(file, cache) : loadPolicy(file);
}

export function selectAgent({ agents, soleAgent }: Policy, agent = soleAgent): string {
  if (agent !== undefined && agents.includes(agent)) return agent;
  throw new SetupError(`--agent must be one of the policy's agents: ${agents.join(", ")}.`);
}
