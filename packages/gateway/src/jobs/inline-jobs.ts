import type { Store } from "@checkrein/core/store";
import type { JobServices } from "../handlers/services.ts";
import type { LivePolicy } from "../live-policy.ts";
import { InlineLimitError } from "./inline-store.ts";
import { createJobs, type Jobs } from "./jobs.ts";
import { Runtime } from "./runtime.ts";
import { weighValue } from "./weight.ts";

const MAX_RESPONSE_WEIGHT = 8 * 2 ** 20;

export interface InlineOptions extends Pick<JobServices, "reportCheck" | "verifier"> {
  store: Store;
  livePolicy: LivePolicy;
  now: (() => number) | undefined;
}

/** Returns a function that returns the main thread's runtime and jobs for the active policy. */
export function createInlineJobs(options: InlineOptions): () => { runtime: Runtime; jobs: Jobs } {
  const { store, livePolicy, now, reportCheck, verifier } = options;
  let cached: { runtime: Runtime; jobs: Jobs } | undefined;
  return () => {
    const { policy } = livePolicy.runtime;
    if (cached?.runtime.policy === policy) return cached;
    const runtime = new Runtime({ policy, store, now });
    cached = { runtime, jobs: createJobs({ runtime, reportCheck, verifier, checkResponseSize }) };
    return cached;
  };
}

function checkResponseSize(response: unknown): void {
  if (weighValue(response, MAX_RESPONSE_WEIGHT) > MAX_RESPONSE_WEIGHT) throw new InlineLimitError();
}
