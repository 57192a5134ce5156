import { type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import type { AuthorizeResponse, Engine } from "../engine/protocol.ts";
import type { CheckedCall } from "../model/call.ts";
import type { ResultResponse } from "../model/result.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { extendEngine } from "./extend-engine.ts";

type Check<Request, Response> = (request: Request) => Response | Promise<Response>;

/** Where every copy of the API keeps what the host has registered. */
const REGISTRY = Symbol.for("opentelemetry.js.api.1");
const host = globalThis as { [REGISTRY]?: { trace?: unknown } };

/** Puts each of the engine's checks in a span, if the host has registered a tracer. */
export function addTracing(engine: Engine): Engine {
  return extendEngine(engine, {
    authorize: wrapInSpan("checkrein.pre_check", (request) => engine.authorize(request)),
    complete: wrapInSpan("checkrein.post_check", (request) => engine.complete(request)),
    observe: wrapInSpan("checkrein.observe", (request) => engine.observe(request)),
  });
}

/** A span gets no reason and no error message: either may quote arguments or a result. */
function wrapInSpan<
  Request extends { id: string; call: CheckedCall },
  Response extends AuthorizeResponse | ResultResponse,
>(name: string, check: Check<Request, Response>): Check<Request, Response> {
  async function runInSpan(span: Span, request: Request): Promise<Response> {
    try {
      const response = await check(request);
      span.setAttributes({
        "checkrein.call": "id" in response ? response.id : request.id,
        "checkrein.verdict": response.verdict,
        "checkrein.rule": getRule(response),
      });
      return response;
    } catch (error) {
      span.setAttribute("checkrein.rule", "unavailable").setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  }

  return (request) => {
    // Even a span that does nothing would add a context and a promise to every call.
    if (!host[REGISTRY]?.trace) return check(request);
    const { agent, tool } = request.call;
    const attributes = { "gen_ai.agent.name": agent, "gen_ai.tool.name": redactForLog(tool) as string };
    return trace
      .getTracer("checkrein")
      .startActiveSpan(name, { attributes }, (span) => runInSpan(span, request));
  };
}

function getRule(response: AuthorizeResponse | ResultResponse): string | undefined {
  if (response.verdict === "ask") return "needs_approval";
  if ("warning" in response) return response.warning?.rule;
  return "rule" in response ? response.rule : undefined;
}
