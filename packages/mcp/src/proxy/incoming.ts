import { isId, type RpcError } from "../protocol/messages.ts";

/** An HTTP request whose body has been parsed. */
export interface IncomingRequest {
  request: Request;
  body: unknown;
  /** Resolves when its response has ended, for any reason. */
  closed: Promise<void>;
}

export function createErrorResponse(
  status: number,
  { code, message, data }: RpcError,
  id?: unknown,
): Response {
  return Response.json(
    { jsonrpc: "2.0", id: isId(id) ? id : null, error: { code, message, data } },
    { status },
  );
}
