import {
  createErrorBody,
  type Fields,
  getEnvelope,
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  type MessageContext,
  type Request,
} from "../../protocol/messages.ts";
import { createFailureReply, type Reply } from "../../protocol/replies.ts";
import {
  fetchCombinedList,
  isListMethod,
  LISTS,
  type ListMethod,
  readMemberEntries,
  UNCACHED_RESULT,
} from "./lists.ts";
import type { Member } from "./member.ts";
import type { ResourceIndex } from "./resources.ts";

/** Revision 2026-07-28 uses `INVALID_PARAMS` instead. */
const RESOURCE_NOT_FOUND = -32002;
const URI_METHODS = new Set(["resources/read", "resources/subscribe", "resources/unsubscribe"]);

/** Sends each request to the server that its name, URI or task id identifies, or to all of them for a list. */
export class Dispatcher {
  readonly #members: readonly Member[];
  readonly #resources: ResourceIndex;

  constructor(members: readonly Member[], resources: ResourceIndex) {
    this.#members = members;
    this.#resources = resources;
  }

  /** `name` is the name of a tool or a prompt, or the id of a task. */
  findMember(name: unknown): Member | undefined {
    return typeof name === "string" ? this.#members.find(({ prefix }) => name.startsWith(prefix)) : undefined;
  }

  async dispatchRequest(request: Request, context: MessageContext | undefined): Promise<Reply> {
    const { method, params = {} } = request;
    if (method === "tools/call" || method === "prompts/get")
      return this.#forwardByName(
        params.name,
        (name) => ({ ...request, params: { ...params, name } }),
        context,
      );
    if (context?.serverPrefix !== undefined) return this.#listServerTools(request, context.serverPrefix);
    if (isListMethod(method)) return this.#combineLists(method, params);
    if (method.startsWith("tasks/")) return this.#forwardByName(params.taskId, () => request, context);
    if (URI_METHODS.has(method)) return this.#forwardByUri(params.uri, request, context);
    if (method === "completion/complete") {
      const ref: Fields = Object(params.ref);
      if (ref.type !== "ref/prompt") return this.#forwardByUri(ref.uri, request, context);
      const rename = (name: string): Request => ({
        ...request,
        params: { ...params, ref: { ...ref, name } },
      });
      return this.#forwardByName(ref.name, rename, context);
    }
    if (method === "logging/setLevel")
      for (const member of this.#members)
        if (member.maySupport("logging")) member.peer.sendRequest(method, params);
    return method === "ping" || method === "logging/setLevel"
      ? { result: {} }
      : createErrorBody(METHOD_NOT_FOUND, "Method not found");
  }

  /** `createRequest` receives `name` without its prefix. */
  async #forwardByName(
    name: unknown,
    createRequest: (ownName: string) => Request,
    context: MessageContext | undefined,
  ): Promise<Reply> {
    const member = this.findMember(name);
    if (!member) {
      const prefixes = this.#members.map(({ prefix }) => prefix).join(", ");
      return {
        ...createErrorBody(INVALID_PARAMS, `The name must start with one of: ${prefixes}.`),
        failure: "rejected",
      };
    }
    if (!member.isAvailable) return createUnavailableReply(member);
    const ownName = (name as string).slice(member.prefix.length);
    const request = createRequest(ownName);
    // The policy's `warn` and `off` modes forward a call to a tool that is not listed.
    if (request.method === "tools/call" && !member.isToolEnabled(ownName))
      return createFailureReply("rejected", `The tool ${name} is disabled. Tell the user.`);
    const reply = await member.forward(request, context);
    if (reply.result) this.#resources.addLinks(member, reply.result);
    return reply;
  }

  async #forwardByUri(uri: unknown, request: Request, context: MessageContext | undefined): Promise<Reply> {
    const envelope = getEnvelope(request.params);
    const member = typeof uri === "string" && (await this.#resources.findOwner(uri, envelope));
    if (member) return member.isAvailable ? member.forward(request, context) : createUnavailableReply(member);
    return createErrorBody(envelope ? INVALID_PARAMS : RESOURCE_NOT_FOUND, "No server has that resource.", {
      uri,
    });
  }

  /** One page of one server's tools, which the catalog requests before a call. */
  async #listServerTools(request: Request, serverPrefix: string): Promise<Reply> {
    const member = this.findMember(serverPrefix);
    if (!member) return { result: { tools: [] } };
    if (!member.isAvailable) return createUnavailableReply(member);
    const reply = await member.forward(request);
    const { result } = reply;
    return result
      ? { result: { ...result, tools: readMemberEntries(member, "tools/list", [result]) } }
      : reply;
  }

  async #combineLists(method: ListMethod, params: Fields): Promise<Reply> {
    if (params.cursor) return createErrorBody(INVALID_PARAMS, "Invalid cursor: the list has one page.");
    // The client may now learn of URIs that the index lacks.
    if (LISTS[method].capability === "resources") this.#resources.invalidate();
    const envelope = getEnvelope(params);
    const list = await fetchCombinedList(this.#members, method, envelope);
    const entries = [...list.values()].map(({ entry }) => entry);
    return { result: { [LISTS[method].listKey]: entries, ...(envelope && UNCACHED_RESULT) } };
  }
}

function createUnavailableReply({ name, hasEnded }: Member): Reply {
  const status = hasEnded ? "is not running. Tell the user" : "is still starting. Try again later";
  return createFailureReply("rejected", `The MCP server "${name}" ${status}.`);
}
