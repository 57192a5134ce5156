import * as z from "zod";
import { RequestError } from "../model/errors.ts";
import type { ChainLink, EventBody } from "../model/event.ts";
import { createFirstLink, createNextLink } from "../store/chain.ts";
import { createEventDraft, INDEX_FIELDS } from "../store/event-draft.ts";
import type { Store, StoredEvent } from "../store/store.ts";
import type { Checkpoint, Verification } from "./admin.ts";
import { iterateEvents } from "./pages.ts";

type Problem = NonNullable<Verification["problem"]>;
type LinksByChain = Map<string, ChainLink>;

const PROGRESS_INTERVAL = 1000;

const checkpointSchema = z.object({
  version: z.literal(1),
  heads: z.array(z.object({ chain: z.string(), seq: z.int(), hash: z.string() })),
});

/** Verifies each chain from its first event or its anchor, and stops at the first problem. */
export async function verifyLog(
  store: Store,
  checkpoint: Checkpoint | undefined,
  onProgress?: (checked: number, total: number) => void,
): Promise<Verification> {
  if (checkpoint !== undefined && !checkpointSchema.safeParse(checkpoint).success) {
    throw new RequestError("invalid", "That is not a checkpoint that this version of Checkrein can read.");
  }
  const savedHeads = indexByChain(checkpoint?.heads ?? []);
  const heads = indexByChain(await store.anchors());
  const totalCount = onProgress ? (await store.tally({})).reduce((sum, { count }) => sum + count, 0) : 0;
  // A chain whose events are all pruned has nothing for a checkpoint to protect.
  const chainsWithEvents = new Set<string>();
  let eventCount = 0;
  const createResult = (problem?: Problem): Verification => ({
    ok: problem === undefined,
    events: eventCount,
    ...(problem && { problem }),
    checkpoint: { version: 1, heads: [...heads.values()].filter(({ chain }) => chainsWithEvents.has(chain)) },
  });

  for await (const event of iterateEvents(store, {})) {
    const { chain, seq, hash } = event;
    let head = heads.get(chain) ?? createFirstLink(chain);
    let isPruned = false;
    if (seq > head.seq + 1) {
      // A concurrent prune or eviction leaves a gap, and an anchor at or after the end of the gap.
      const anchor = indexByChain(await store.anchors()).get(chain);
      if (anchor && anchor.seq > head.seq) head = anchor;
      // The event itself was then removed after it was read, and the link before it is gone.
      isPruned = head.seq >= seq;
    }
    const problem =
      (isPruned ? undefined : await checkEvent(store, event, head)) ?? checkSavedHash(event, savedHeads);
    if (problem) return createResult({ ...problem, cursor: event.cursor });
    heads.set(chain, { chain, seq, hash });
    chainsWithEvents.add(chain);
    if (++eventCount % PROGRESS_INTERVAL === 0) onProgress?.(eventCount, Math.max(eventCount, totalCount));
  }
  return createResult(checkChainEnds(savedHeads, heads, indexByChain(await store.anchors())));
}

async function checkEvent(store: Store, event: StoredEvent, head: ChainLink): Promise<Problem | undefined> {
  if (event.seq <= head.seq) return createProblem("reordered", event, "is out of order");
  if (event.seq > head.seq + 1) return classifyGap(store, event, { chain: head.chain, seq: head.seq + 1 });
  const isIntact = createNextLink(head, event.text).hash === event.hash && hasMatchingIndex(event);
  return isIntact ? undefined : createProblem("edited", event, "was edited");
}

/** The `expected` event was reordered if it is stored after `event`, and removed otherwise. */
async function classifyGap(
  store: Store,
  event: StoredEvent,
  expected: Omit<ChainLink, "hash">,
): Promise<Problem> {
  for await (const { chain, seq } of iterateEvents(store, { after: event.cursor })) {
    if (chain === expected.chain && seq === expected.seq)
      return createProblem("reordered", expected, "is out of order");
  }
  return createProblem("removed", expected, "was removed");
}

function checkSavedHash(link: ChainLink, savedHeads: LinksByChain): Problem | undefined {
  const saved = savedHeads.get(link.chain);
  if (saved?.seq !== link.seq || saved.hash === link.hash) return undefined;
  return createProblem("edited", link, "differs from the checkpoint, so it or an earlier one was rewritten");
}

/** Each chain must reach its head in the checkpoint, by its events or by its anchor. */
function checkChainEnds(
  savedHeads: LinksByChain,
  heads: LinksByChain,
  anchors: LinksByChain,
): Problem | undefined {
  for (const { chain, seq } of savedHeads.values()) {
    const anchor = anchors.get(chain);
    const problem = anchor && checkSavedHash(anchor, savedHeads);
    if (problem) return problem;
    const lastSeq = Math.max(heads.get(chain)?.seq ?? 0, anchor?.seq ?? 0);
    if (lastSeq >= seq) continue;
    const description = `is missing: the checkpoint has this chain up to event ${seq}`;
    return createProblem(lastSeq === 0 ? "removed" : "cut", { chain, seq: lastSeq + 1 }, description);
  }
  return undefined;
}

/** An edit to an indexed field would hide the event from searches without changing its hash. */
function hasMatchingIndex(event: StoredEvent): boolean {
  try {
    const expected = createEventDraft(JSON.parse(event.text) as EventBody, event.text);
    return (
      expected.time === event.time &&
      INDEX_FIELDS.every((field) => expected[field] === (event[field] ?? undefined))
    );
  } catch {
    // The text was replaced by something other than a JSON object, and its hash recomputed.
    return false;
  }
}

function indexByChain(links: readonly ChainLink[]): LinksByChain {
  return new Map(links.map((link) => [link.chain, link]));
}

function createProblem(
  kind: Problem["kind"],
  { chain, seq }: Omit<ChainLink, "hash">,
  description: string,
): Problem {
  return { kind, chain, seq, message: `Event ${seq} of chain ${chain} ${description}.` };
}
