import {
  createEnvelope,
  createErrorBody,
  createResponse,
  INITIALIZED,
  METHOD_NOT_FOUND,
  PROXY_INFO,
} from "../protocol/messages.ts";
import { fetchPages, readEntries } from "../protocol/pages.ts";
import { type ToolDefinition, toLockEntry } from "../tools/lock.ts";
import { checkServerAddress, type ServerAddress } from "./connect.ts";
import { Connection } from "./connection.ts";

/** A launcher such as npx may first download the server. */
const HANDSHAKE_TIMEOUT_MS = 60_000;
/** A server may list a tool only to a client that has the capability that the tool uses. */
const CAPABILITIES = { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} };
const INITIALIZE_PARAMS = {
  protocolVersion: "2025-11-25",
  capabilities: CAPABILITIES,
  clientInfo: PROXY_INFO,
};

/** What a lock records of one server. */
export interface ServerDefinitions {
  tools: ToolDefinition[];
  instructions?: string;
}

/** Connects to `server`, and returns its definitions. It calls no tool. */
export async function fetchDefinitions(server: ServerAddress): Promise<ServerDefinitions> {
  checkServerAddress(server);
  const connection: Connection = new Connection(server, {
    onMessage({ id, method }) {
      const body = method === "ping" ? { result: {} } : createErrorBody(METHOD_NOT_FOUND, "Method not found");
      if (id !== undefined) connection.peer.send(createResponse(id, body));
    },
    // A failure that matters also fails a request.
    onEnd() {},
    onError() {},
  });
  const { peer } = connection;
  try {
    const handshake = await peer.requestWithTimeout("initialize", INITIALIZE_PARAMS, HANDSHAKE_TIMEOUT_MS);
    if (handshake.failure === "lost") throw new Error(handshake.error?.message);
    if (handshake.result) peer.send({ jsonrpc: "2.0", method: INITIALIZED });
    // A server that rejects the handshake may support only revision 2026-07-28.
    const envelope = handshake.result ? undefined : createEnvelope(CAPABILITIES);
    const greeting = envelope
      ? await peer.requestWithTimeout("server/discover", { _meta: envelope }, HANDSHAKE_TIMEOUT_MS)
      : handshake;
    const text = greeting.result?.instructions;
    const instructions = typeof text === "string" && text !== "" ? text : undefined;
    const { pages, failed } = await fetchPages(peer, { method: "tools/list", envelope });
    // Some servers end their list with an empty cursor, and then reject it.
    if (!failed || pages.at(-1)?.nextCursor === "")
      return { tools: readEntries(pages, "tools", "name").map(toLockEntry), instructions };
    if (handshake.result && failed.error?.code === METHOD_NOT_FOUND) return { tools: [], instructions };
    throw new Error((handshake.error ?? failed.error)?.message);
  } finally {
    await connection.close();
  }
}
