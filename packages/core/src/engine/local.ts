import type { PathResolver } from "../expression/frame.ts";
import type { Policy } from "../policy/policy.ts";
import { parseRetentionPeriods } from "../policy/retention.ts";
import { answerApproval, parseAnswer } from "../state/approvals/answer.ts";
import {
  indexStoredApprovals,
  listUnindexedApprovals,
  voidConversationApprovals,
} from "../state/approvals/conversation-index.ts";
import { readApprovalSummary } from "../state/approvals/record.ts";
import { OmittedMessagesError } from "../state/provenance/user-text.ts";
import { decideWithRetention } from "../state/retention.ts";
import type { Store, Transaction, TransactOptions } from "../store/store.ts";
import { type Awaitable, isPromise } from "../util/awaitable.ts";
import { pollApprovals } from "./approval-poll.ts";
import { ApprovalWatcher } from "./approval-watcher.ts";
import { authorize } from "./authorize.ts";
import { CallContext, type ContextOptions } from "./call-context.ts";
import { complete } from "./complete.ts";
import { cancelApproval, listApprovedCalls } from "./deferred-calls.ts";
import { observe } from "./observe.ts";
import { PathTable } from "./path-table.ts";
import type { Engine, PathRequest, ResolveResponse } from "./protocol.ts";
import { ResultChecks } from "./result-checks.ts";
import { createTransactor, type StoreOptions } from "./transactor.ts";
import type { Memo } from "./verdicts.ts";

interface EngineOptions extends StoreOptions, Partial<ContextOptions> {
  policy: Policy;
  /** Replaces each request's `resolvedPaths`, for a replay of recorded calls. */
  resolvePath?: PathResolver;
}

const COMPLETION: TransactOptions = { isCompletion: true };

/** Rolls back a decision that read paths which the caller has yet to resolve. */
class MissingPathsError extends Error {
  readonly paths: string[];

  constructor(paths: Iterable<string>) {
    super("The request's resolvedPaths is incomplete.");
    this.paths = [...paths];
  }
}

function toResolveResponse(error: unknown): ResolveResponse {
  if (error instanceof MissingPathsError) return { verdict: "resolve", paths: error.paths };
  if (error instanceof OmittedMessagesError)
    return { verdict: "resolve", paths: [], needsUserMessages: true };
  throw error;
}

const watchersByStore = new WeakMap<Store, ApprovalWatcher>();

/** The guards of a store share a watcher, unless one has its own clock. */
function getApprovalWatcher({ store, now }: StoreOptions): ApprovalWatcher {
  const shared = now ? undefined : watchersByStore.get(store);
  if (shared) return shared;
  const transact = createTransactor({ store, now });
  const watcher = new ApprovalWatcher((request) => pollApprovals(store, transact, request));
  if (!now) watchersByStore.set(store, watcher);
  return watcher;
}

/** An engine in this process. Work that grows with the input is done before the transaction starts. */
export function createEngine({
  policy,
  records = true,
  wrapValueReader,
  resolvePath,
  ...options
}: EngineOptions): Engine<ResolveResponse> {
  const transact = createTransactor(options);
  const contextOptions: ContextOptions = { records, wrapValueReader };
  const periods = policy.definition.retention && parseRetentionPeriods(policy.definition.retention);
  let watcher: ApprovalWatcher | undefined;
  let indexBackfill: Promise<void> | undefined;

  async function backfillIndex(): Promise<void> {
    for (const ids of await transact(listUnindexedApprovals))
      await transact((tx) => indexStoredApprovals(tx, ids));
  }

  function decideWithPaths<Response>(
    context: CallContext,
    request: PathRequest,
    decide: (tx: Transaction) => Response,
    transactOptions?: TransactOptions,
  ): Awaitable<Response | ResolveResponse> {
    try {
      const response = transact((tx) => {
        context.paths = new PathTable(resolvePath ?? request.resolvedPaths);
        const decision = periods
          ? decideWithRetention(tx, periods, context.plan.approvalTimeout, decide)
          : decide(tx);
        if (context.paths.missingPaths) throw new MissingPathsError(context.paths.missingPaths);
        return decision;
      }, transactOptions);
      return isPromise(response) ? response.catch(toResolveResponse) : response;
    } catch (error) {
      return toResolveResponse(error);
    }
  }

  return {
    policy,
    authorize(request) {
      const context = new CallContext(policy, request.id, request.call, contextOptions);
      return decideWithPaths(context, request, (tx) => authorize(tx, context, request));
    },
    complete(request) {
      const memo = request.memo as Memo | undefined;
      const context = memo?.context ?? new CallContext(policy, request.id, request.call, contextOptions);
      const checks = new ResultChecks(context, request, { recorded: records && !request.partial });
      if (!request.partial) checks.prepareSources();
      return decideWithPaths(context, request, (tx) => complete(tx, context, checks, request), COMPLETION);
    },
    observe(request) {
      const context = new CallContext(policy, request.id, request.call, contextOptions);
      const checks = new ResultChecks(context, request, { recorded: records });
      checks.prepareSources();
      return decideWithPaths(context, request, (tx) => observe(tx, context, checks, request), COMPLETION);
    },
    getApproval: (id) => transact((tx) => readApprovalSummary(tx, id)),
    waitForApprovalChange(approval, signal) {
      watcher ??= getApprovalWatcher(options);
      return watcher.waitForChange(approval, signal);
    },
    answerApproval(id, answer) {
      const parsed = parseAnswer(answer);
      return transact((tx) => answerApproval(tx, id, parsed));
    },
    async cancelApprovals(request) {
      indexBackfill ??= backfillIndex().catch((error) => {
        indexBackfill = undefined;
        throw error;
      });
      await indexBackfill;
      const ids: string[] = [];
      for (;;) {
        const { voidedIds, hasMore } = await transact((tx) => voidConversationApprovals(tx, request));
        ids.push(...voidedIds);
        if (!hasMore) return ids;
      }
    },
    cancelApproval: async (request) => transact((tx) => cancelApproval(tx, request)),
    listApprovedCalls: (request) => listApprovedCalls(options.store, transact, request),
    close: async () => {},
  };
}
