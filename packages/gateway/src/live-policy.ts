import { hostname } from "node:os";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Policy, SetupError } from "@checkrein/core";
import { getErrorMessage, listPolicyTexts, recordPolicyActivation } from "@checkrein/core/internal/engine";
import type { Store } from "@checkrein/core/store";
import type { PolicyInfo } from "./api/records.ts";
import { Runtime } from "./jobs/runtime.ts";
import type { Log } from "./log.ts";
import { PolicyWatcher } from "./policy-watcher.ts";

interface PolicySource {
  policy?: Policy;
  policyFile?: string;
  store: Store;
  now?: () => number;
}

const NOT_RECORDED = "The store could not record the change. It is retried until the store is available.";

/** The active policy. */
export class LivePolicy {
  /** Its reads are not limited, so a job uses the `JobRunner`'s. */
  runtime!: Runtime;
  activationCount = 0;
  info!: PolicyInfo;
  readonly #source: PolicySource;
  readonly #log: Log;
  readonly #watcher: PolicyWatcher | undefined;
  #gatewayId: string | undefined;

  static async open(source: PolicySource, log: Log): Promise<LivePolicy> {
    const { policy, policyFile, store } = source;
    if (typeof store?.transact !== "function") throw new SetupError("The gateway requires a `store`.");
    if (!policy === !policyFile) throw new SetupError("Expected exactly one of `policyFile` and `policy`.");
    const livePolicy = new LivePolicy(source, log);
    livePolicy.#activatePolicy((await livePolicy.#watcher?.loadInitialPolicy()) ?? (policy as Policy));
    return livePolicy;
  }

  private constructor(source: PolicySource, log: Log) {
    this.#source = source;
    this.#log = log;
    this.#watcher = source.policyFile ? new PolicyWatcher(source.policyFile) : undefined;
  }

  /** Call it once the gateway listens, so that a failed start records no change. `port` is the configured one. */
  async start(port: number): Promise<void> {
    const { policyFile } = this.#source;
    const address = port || (policyFile && resolve(policyFile));
    this.#gatewayId = address ? `${hostname()}:${address}` : undefined;
    await this.#recordActivation(this.runtime.policy, undefined);
    void this.#watcher?.watchFiles((result) => this.#handleLoad(result));
  }

  close(): void {
    this.#watcher?.close();
  }

  /** Returns false if the store failed, since the same files can then load later. */
  async #handleLoad(result: PromiseSettledResult<Policy>): Promise<boolean> {
    if (result.status === "rejected") {
      this.#reportError(getErrorMessage(result.reason));
      return true;
    }
    const policy = result.value;
    if (isDeepStrictEqual(policy.files, this.info.files) && !this.info.error) return true;
    try {
      // First, so that no decision precedes its policy's text and event.
      await this.#recordActivation(policy, this.info.digest);
    } catch (error) {
      // The store's own error can name its host, so only the log gets it.
      this.#log.writeError(error, "The policy change was not recorded");
      if (this.info.error?.message !== NOT_RECORDED) this.#reportError(NOT_RECORDED);
      return false;
    }
    this.#activatePolicy(policy);
    this.#log.write(`Reloaded ${this.#source.policyFile}. The active policy is ${policy.digest}.`);
    return true;
  }

  #reportError(message: string): void {
    this.info = { ...this.info, error: { message, time: Date.now() } };
    const { file, digest } = this.info;
    this.#log.write(`${file} was not reloaded, and policy ${digest} stays active.\n${message}`);
  }

  async #recordActivation(policy: Policy, replacedDigest: string | undefined): Promise<void> {
    const { store, now } = this.#source;
    const activation = { policy, replacedDigest, gatewayId: this.#gatewayId };
    await store.transact((tx) => recordPolicyActivation(tx, activation), now?.());
  }

  #activatePolicy(policy: Policy): void {
    const { store, now } = this.#source;
    this.runtime = new Runtime({ policy, store, now });
    this.activationCount++;
    const files = [...listPolicyTexts(policy)];
    const { file, text = "" } = files[0] ?? {};
    this.info = { digest: policy.digest, mode: policy.mode, text, file, files, loadedAt: Date.now() };
  }
}
