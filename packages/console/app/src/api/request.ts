import type { AnswerOf, BodyOf, ErrorCode, QueryOf, RouteName } from "@checkrein/gateway/api";

const TIMEOUT_MS = 20_000;
/** The `Date` header has a resolution of one second, so a smaller offset is ignored. */
const MIN_CLOCK_SKEW_MS = 3000;

export class ApiError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

let clockOffset = 0;

/** Returns the time on the gateway's clock, by which approvals expire. */
export const getGatewayTime = (): number => Date.now() + clockOffset;

export function appendQuery(path: string, query: object): string {
  const parameters = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return parameters.length > 0 ? `${path}?${new URLSearchParams(parameters)}` : path;
}

export function getJson<Name extends RouteName>(
  path: string,
  query?: QueryOf<Name>,
): Promise<AnswerOf<Name>> {
  return sendRequest(appendQuery(path, query ?? {}), { signal: AbortSignal.timeout(TIMEOUT_MS) });
}

export function postJson<Name extends RouteName>(
  path: string,
  body: BodyOf<Name>,
  timeoutMs: number = TIMEOUT_MS,
): Promise<AnswerOf<Name>> {
  const headers = { "content-type": "application/json" };
  return sendRequest(path, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
}

export async function sendRequest<Result>(path: string, init: RequestInit): Promise<Result> {
  const response = await fetch(path, init).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) {
    const offset = Date.parse(response.headers.get("date") ?? "") - Date.now();
    clockOffset = Math.abs(offset) > MIN_CLOCK_SKEW_MS ? offset : 0;
    return body;
  }
  if (init.signal?.aborted) {
    const advice = init.method ? " The request may have been applied: check before you send it again." : "";
    throw new ApiError("unavailable", `The gateway did not respond in time.${advice}`);
  }
  const { code = "unavailable", message = "The gateway cannot be reached." } = body?.error ?? {};
  throw new ApiError(code, message);
}
