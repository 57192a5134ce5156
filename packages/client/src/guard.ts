import { type Guard, type GuardHooks, SetupError, UnavailableError } from "@checkrein/core";
import { createGuardForEngine } from "@checkrein/core/internal/engine";
import * as z from "zod";
import { Connection, type ConnectionOptions, parseKey } from "./connection.ts";
import { fetchSetup, type KeyFinder, RemoteEngine } from "./remote-engine.ts";

export interface ConnectOptions extends ConnectionOptions, Omit<GuardHooks, "approver"> {
  /**
   * Who answers a pending approval. `queue`, the default, waits for an answer at the gateway, and `defer`
   * leaves the call there without waiting. A function, or
   * `pause` for the framework's own pause, answers from this process, and needs `reviewerKey`.
   */
  approver?: GuardHooks["approver"] | "pause";
  /** The key that answers are sent with, or a function that finds each person's own. The policy sees its name and roles. */
  reviewerKey?: string | KeyFinder;
}

/** A guard whose decisions are made by a gateway. It rejects if the gateway cannot be reached now. */
export async function connectGuard(options: ConnectOptions): Promise<Guard> {
  const { url, key, timeoutMs, retries, approver = "queue", reviewerKey, ...hooks } = options;
  if (approver !== "queue" && approver !== "defer" && reviewerKey === undefined) {
    throw new SetupError(
      "An agent's key cannot approve, so this `approver` needs a `reviewerKey`. " +
        "Without an `approver`, pending approvals wait for an answer at the gateway.",
    );
  }
  const connection = new Connection({ url, key, timeoutMs, retries });
  try {
    const { agents, policy } = await fetchSetup(connection);
    const agent = hooks.agent ?? (agents.length === 1 ? agents[0] : undefined);
    if (agent === undefined || !agents.includes(agent)) {
      throw new SetupError(`\`agent\` must be one that this key may act as: ${agents.join(", ")}.`);
    }
    const findKey =
      typeof reviewerKey === "string" ? await createConstantKeyFinder(connection, reviewerKey) : reviewerKey;
    const engine = new RemoteEngine(connection, policy, findKey);
    return createGuardForEngine(engine, {
      ...hooks,
      agent,
      approver: approver === "pause" ? undefined : approver,
    });
  } catch (error) {
    await connection.close();
    throw error instanceof UnavailableError ? addGatewayAddress(error, url) : error;
  }
}

/** Other `UnavailableError` messages reach the model, so only this initialization error includes the address. */
function addGatewayAddress({ message, cause }: UnavailableError, url: string): UnavailableError {
  const advice = `Check that \`checkrein serve\` is listening at ${new URL(url).origin}.`;
  return new UnavailableError(`${message} ${advice}`, { cause });
}

/** Validates `reviewerKey` at initialization, before any approval depends on it. */
async function createConstantKeyFinder(connection: Connection, input: string): Promise<KeyFinder> {
  const key = parseKey(input, "reviewerKey");
  const { kind } = await connection.send({ path: "/v1/me", key, schema: z.object({ kind: z.string() }) });
  if (kind === "reviewer" || kind === "admin") return () => key;
  throw new SetupError(`\`reviewerKey\` must be a reviewer's key. Its kind is ${kind}.`);
}
