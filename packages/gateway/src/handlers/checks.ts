// Translates between HTTP and the engine's protocol for the routes that agents call. The engine decides.
import { type Call, type Policy, type PolicyDefinition, RequestError } from "@checkrein/core";
import {
  type ApprovalScope,
  type AuthorizeRequest,
  type AuthorizeResponse,
  type CompletionReport,
  createId,
  NEEDS_APPROVAL,
  type ResultResponse,
  readCall,
  readCompletion,
  redactForLog,
  selectUsedVariables,
} from "@checkrein/core/internal/engine";
import type { Principal } from "../api/records.ts";
import type { AnswerOf, BodyOf } from "../api/routes.ts";
import type { CheckLabels } from "../metrics.ts";
import { createPolicyOutline } from "../policy-outline.ts";
import type { JobHandlers, JobServices } from "./services.ts";

type CheckHandlers = Pick<
  JobHandlers,
  "preCheck" | "postCheck" | "observe" | "cancelApprovals" | "cancelApproval" | "approvedCalls" | "setup"
>;

const MAX_REASON_LENGTH = 4000;
const INVALID_IDS_MESSAGE =
  "Expected a non-blank `conversation`, and ids of at most 512 characters without NUL or unpaired surrogates.";

export function createCheckHandlers({ runtime: { engine }, reportCheck }: JobServices): CheckHandlers {
  return {
    async preCheck({ principal, body }) {
      const startTime = performance.now();
      const request = toAuthorizeRequest(body, principal);
      const { call } = request;
      const decision = await engine.authorize(request);
      if (decision.verdict === "resolve") return decision;
      const response = toPreCheckResponse(decision, call.tool);
      const details = "details" in decision ? decision.details : undefined;
      const durationMs = performance.now() - startTime;
      const { verdict, rule }: CheckLabels = response;
      reportCheck({ check: "pre", agent: call.agent, verdict, rule, details, durationMs });
      return response;
    },

    async postCheck({ principal, body }) {
      const { call } = parseCall(body, principal);
      const { id, partial, resolvedPaths } = body;
      const fields = { id, call, partial, resolvedPaths, owner: principal.id };
      const response = await engine.complete(Object.assign(parseCompletion(body), fields));
      if (response.verdict === "resolve") return response;
      const { verdict, rule }: CheckLabels = response;
      reportCheck({ check: "post", agent: call.agent, verdict, rule });
      return toPostCheckResponse(response);
    },

    async observe({ principal, body }) {
      const { call, fault } = parseCall(body, principal);
      const { needsApproval, quality } = body;
      const callFault = fault ?? body.callFault;
      // The gateway generates the id, because nothing would bind a caller's id to that caller.
      const request = { ...parseCompletion(body), id: createId(), call, callFault, needsApproval, quality };
      const response = await engine.observe({
        ...request,
        resolvedPaths: body.resolvedPaths,
        owner: principal.id,
      });
      if (response.verdict === "resolve") return response;
      const { details, ...resultResponse } = response;
      const { verdict, rule }: CheckLabels = response;
      reportCheck({ check: "observe", agent: call.agent, verdict, rule, details });
      return toPostCheckResponse(resultResponse);
    },

    async cancelApprovals({ principal, body }) {
      // The ids are normalized as in a pre-check, or they would select no approval.
      const { tenant, user, conversation, exceptTurn: turn } = body;
      const { call, fault } = readCall(
        { tool: "cancel-approvals", tenant, user, conversation, turn } as Call,
        "",
      );
      if (fault || !call.conversation) throw new RequestError("invalid", INVALID_IDS_MESSAGE);
      const request = {
        tenant: call.tenant,
        user: call.user,
        conversation: call.conversation,
        exceptTurn: call.turn,
        reason: sanitizeReason(body.reason),
        agents: principal.agents,
      };
      return { ids: await engine.cancelApprovals(request) };
    },

    cancelApproval: ({ principal, id, body }) =>
      engine.cancelApproval({
        ...getApprovalScope(principal, body.agent),
        id,
        reason: sanitizeReason(body.reason),
      }),

    async approvedCalls({ principal, body: { agent, tools, after } }) {
      const page = await engine.listApprovedCalls({
        ...getApprovalScope(principal, agent),
        tools,
        after,
      });
      return page as AnswerOf<"approvedCalls">;
    },

    setup({ principal: { agents, tenants } }) {
      const policy = selectAgentPolicy(engine.policy, agents);
      return { agents, policy: tenants ? createPolicyOutline(policy) : policy };
    },
  };
}

function getApprovalScope({ agents, tenants }: Principal, agent: string | undefined): ApprovalScope {
  return { agents: agents.filter((each) => each === (agent ?? each)), tenants };
}

/** The HTTP API selects an operation with flags. */
function toAuthorizeRequest(body: BodyOf<"preCheck">, principal: Principal): AuthorizeRequest {
  const { call, fault = body.fault } = parseCall(body, principal);
  const {
    id = createId(),
    approval,
    withdraw,
    holdOnly,
    quality,
    needsApproval,
    cannotAsk,
    resultUnseen,
  } = body;
  const base = {
    id,
    call,
    fault,
    approval,
    defer: body.defer,
    owner: principal.id,
    isIdNew: body.id === undefined,
    resolvedPaths: body.resolvedPaths,
  };
  if (withdraw !== undefined && !holdOnly)
    return { operation: "cancel", ...base, reason: sanitizeReason(withdraw) };
  if (fault?.rule === "quality" && typeof quality === "object" && !holdOnly) {
    return { operation: "reject", ...base, fault, quality };
  }
  // Every check takes this path, on which a spread is many times slower.
  return Object.assign(base, {
    operation: holdOnly ? ("request-approval" as const) : ("authorize" as const),
    // Without a default, a caller that has not seen an edit would run its original arguments.
    revision: body.revision ?? 0,
    quality,
    needsApproval,
    cannotAsk,
    resultUnseen,
    baseContext: body.baseContext,
    argTypes: body.argTypes,
    hasSchema: body.hasSchema,
  });
}

/** Redacts and truncates `reason`, which is stored and shown to reviewers. */
function sanitizeReason(reason: string): string {
  return (redactForLog(reason) as string).slice(0, MAX_REASON_LENGTH);
}

function parseCall(
  body: BodyOf<"preCheck" | "postCheck" | "observe">,
  { agents }: Principal,
): ReturnType<typeof readCall> {
  const agent = body.agent ?? (agents.length === 1 ? agents[0] : undefined);
  if (agent === undefined) throw new RequestError("invalid", `agent: expected one of ${agents.join(", ")}`);
  if (!agents.includes(agent))
    throw new RequestError("forbidden", `This key may act only as ${agents.join(", ")}.`);
  // Core reads absent `args` as `{}`. Over HTTP they were more likely omitted in error, and `null` blocks the call.
  body.args ??= null;
  const parsed = readCall(body as Call, agent);
  parsed.call.outerCalls = body.outerCalls;
  parsed.call.transcript = body.transcript;
  parsed.call.omittedMessageCount = body.omittedMessageCount;
  return parsed;
}

function parseCompletion(body: BodyOf<"postCheck" | "observe">): CompletionReport {
  const { error, durationMs, notStarted, redacted } = body;
  const completion = readCompletion(body.tool, { result: body.result, extra: body.extra });
  const { result, extra, unreadable = body.unreadable, fault = body.fault } = completion;
  const hasFailed = (error !== undefined || notStarted) && (body.ending ?? "succeeded") === "succeeded";
  const ending = hasFailed ? "failed" : (body.ending ?? "succeeded");
  return { ending, result, error, extra, unreadable, durationMs, fault, notStarted, redacted };
}

/** Only `allow` permits execution. A violation's `place`, `detail` and `values` are logged, and not returned. */
function toPreCheckResponse(response: AuthorizeResponse, tool: string): AnswerOf<"preCheck"> {
  switch (response.verdict) {
    case "allow": {
      const { verdict, id, args, idempotencyKey, warning, withholds, redacts, off } = response;
      return {
        verdict,
        rule: warning?.rule,
        reason: warning?.reason,
        id,
        args,
        idempotencyKey,
        withholds,
        redacts,
        off,
      };
    }
    case "block":
      return { verdict: "block", rule: response.rule, reason: response.reason, endsTurn: response.endsTurn };
    case "replay": {
      const reason = `The call to ${tool} was already allowed under this key, and must not run again.`;
      return { verdict: "block", rule: "replay", reason, replay: toPostCheckResponse(response.response) };
    }
    case "ask": {
      const { approval, timeLeftMs } = response;
      const reason = `The call to ${tool} has not run yet. ${NEEDS_APPROVAL}`;
      return { verdict: "ask", rule: "needs_approval", reason, approval, timeLeftMs };
    }
    case "edited": {
      const { args, revision } = response;
      const reason = `A reviewer edited the call to ${tool}. To accept that, send it again with revision ${revision}.`;
      return { verdict: "ask", rule: "needs_approval", reason, edit: { args, revision } };
    }
    default:
      return response;
  }
}

function toPostCheckResponse(
  response: ResultResponse,
): Exclude<AnswerOf<"postCheck">, { verdict: "resolve" }> {
  if (response.verdict === "allow") return response;
  const { verdict, rule, reason, guidance } = response;
  return { verdict, rule, reason, guidance };
}

/** Returns what setup checks need: the rules of `agentNames`, without other agents or grants. */
function selectAgentPolicy(policy: Policy, agentNames: string[]): PolicyDefinition {
  const { definition } = policy;
  const { version, mode, deny_tools, max_risk, exempt_tools } = definition;
  const agents = Object.entries(definition.agents).filter(([name]) => agentNames.includes(name));
  const tools = agents.flatMap(([, agent]) => [agent.every_tool, ...Object.values(agent.declared_tools)]);
  const workflowNames = new Set(tools.map((tool) => tool?.transition?.workflow));
  const workflows = Object.entries(definition.workflows ?? {}).filter(([name]) => workflowNames.has(name));
  const globals = { version, mode, deny_tools, max_risk, exempt_tools };
  const variables = selectUsedVariables(policy, agentNames);
  return {
    ...globals,
    variables,
    agents: Object.fromEntries(agents),
    workflows: Object.fromEntries(workflows),
  };
}
