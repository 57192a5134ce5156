// The text of each policy that a gateway has activated, and the order of their activations.
import { recordAction } from "../audit/events.ts";
import type { Policy, PolicyFile } from "../policy/policy.ts";
import type { Transaction } from "../store/store.ts";
import { encodeKeySegment } from "./keys.ts";

interface PolicyHistory {
  /** The first digest, and then one for each recorded change. */
  digests: string[];
  /** The digest that each gateway activated last, least recent first. */
  gateways: [id: string, digest: string][];
}

export interface PolicyActivation {
  policy: Policy;
  /** Stays the same when the gateway restarts. Absent if nothing identifies it. */
  gatewayId: string | undefined;
  /** The policy that a reload replaces. Absent when the gateway starts. */
  replacedDigest: string | undefined;
}

const HISTORY_KEY = "gateway/policy-history";
const MAX_HISTORY_LENGTH = 200;
/** A process that the history does not list, such as one that a restart overlaps, may still use a replaced policy. */
const REPLACED_TEXT_RETENTION_MS = 30 * 24 * 60 * 60_000;

const getTextKey = (digest: string): string => `policy-text/${encodeKeySegment(digest)}`;

/** Returns the policy's files or, if it is defined in code, its JSON. */
export function listPolicyTexts({ files, definition }: Policy): readonly PolicyFile[] {
  return files.length > 0 ? files : [{ text: JSON.stringify(definition, null, 2) }];
}

export function readPolicyTexts(tx: Transaction, digest: string): PolicyFile[] | undefined {
  return tx.get<PolicyFile[]>(getTextKey(digest));
}

/** Stores the policy's text, and records an event if its activation is a change that is not on record yet. */
export function recordPolicyActivation(
  tx: Transaction,
  { policy, gatewayId, replacedDigest }: PolicyActivation,
): void {
  const { digest } = policy;
  tx.set(getTextKey(digest), listPolicyTexts(policy), "always");

  const history = tx.get<PolicyHistory>(HISTORY_KEY) ?? { digests: [digest], gateways: [] };
  const id = encodeKeySegment(gatewayId);
  const latestDigest = history.digests.at(-1) as string;
  const ownDigest = replacedDigest ?? history.gateways.find(([each]) => each === id)?.[1] ?? latestDigest;
  // A gateway that restarts, or follows another to a policy, finds that policy at or after its own.
  const ownIndex = history.digests.lastIndexOf(ownDigest);
  const isChange = digest !== ownDigest && !history.digests.slice(ownIndex).includes(digest);
  if (isChange)
    recordAction(tx, {
      action: "change_policy",
      by: "gateway",
      policy: digest,
      previousPolicy: latestDigest,
    });

  const digests = isChange ? [...history.digests, digest] : history.digests;
  const gateways = history.gateways.filter(([each]) => each !== id);
  if (gatewayId !== undefined) gateways.push([id, digest]);
  const next = { digests: digests.slice(-MAX_HISTORY_LENGTH), gateways: gateways.slice(-MAX_HISTORY_LENGTH) };
  tx.set(HISTORY_KEY, next, "always");

  const activeDigests = listActiveDigests(next);
  for (const each of listActiveDigests(history).add(digest))
    if (!activeDigests.has(each)) retireText(tx, each);
}

/** The policies that a later event may refer to: each gateway's, and the next change's `previousPolicy`. */
function listActiveDigests({ digests, gateways }: PolicyHistory): Set<string> {
  return new Set([...digests.slice(-1), ...gateways.map(([, digest]) => digest)]);
}

/** A prune that removes the text has a `before` that is later than every event of its policy. */
function retireText(tx: Transaction, digest: string): void {
  const texts = readPolicyTexts(tx, digest);
  if (texts) tx.set(getTextKey(digest), texts, tx.now + REPLACED_TEXT_RETENTION_MS);
}
