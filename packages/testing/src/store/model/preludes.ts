// Runs a handler's pause or its call to an inner guard. The reference model ignores both.
import { createGuard, type Guard, type Permit } from "@checkrein/core";
import { runPermitted } from "@checkrein/core/adapter";
import type { Store } from "@checkrein/core/store";
import { expect } from "vitest";
import { compilePolicy } from "./policy.ts";
import type { ModelCall, ModelPolicy } from "./types.ts";

type CallPermit = Permit<ModelCall["args"]>;

const PAUSE = new Error("Paused.");

/** Pauses the handler of `permit`, and returns the permit of its resume. */
export async function pauseAndResume(guard: Guard, permit: CallPermit, call: ModelCall): Promise<CallPermit> {
  const paused = runPermitted(guard, permit, () => Promise.reject(PAUSE), {
    isPause: (error) => error === PAUSE,
  });
  await expect(paused).rejects.toBe(PAUSE);
  const resumed = await guard.preCheck<ModelCall["args"]>(call);
  expect(resumed).toMatchObject({ verdict: "allow", id: permit.id, args: permit.args });
  return resumed as CallPermit;
}

/** A guard with the same rules on calls. Its loop counts and result checks would be its own, so it has none. */
export function createInnerGuard(policy: ModelPolicy, store: Store, now: () => number): Guard {
  const tools = Object.entries(policy.tools).map(([name, rules]) => [
    name,
    rules && { ...rules, failed_if: undefined, withhold_if: undefined, remember: undefined },
  ]);
  const loops = { no_progress: 0, failures: 0, repeats: 0, calls_per_turn: 0 };
  return createGuard({
    policy: compilePolicy({ ...policy, loops, tools: Object.fromEntries(tools) }),
    agent: "clerk",
    store,
    now,
  });
}
