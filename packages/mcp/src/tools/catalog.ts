import type { Guard, Risk, ToolSummary } from "@checkrein/core";
import { createInterceptor, type ToolInterceptor } from "@checkrein/core/adapter";
import { guessRisk, isRecord } from "@checkrein/core/internal";
import { CALLER_CONTEXT_FIELDS } from "../compat.ts";
import { createErrorReporter, type GovernOptions, TIER_RISK } from "../options.ts";
import type { Exchange } from "../protocol/exchange.ts";
import { type Fields, METHOD_NOT_FOUND, pickFields, type ResponseBody } from "../protocol/messages.ts";
import { fetchPages, readEntries } from "../protocol/pages.ts";
import type { Peer } from "../protocol/peer.ts";
import { createFailureReply, isRejection, type Reply } from "../protocol/replies.ts";
import { adapter, type CallContext } from "./adapter.ts";
import { InputSchema } from "./input-schema.ts";
import type { ToolDefinition, ToolLock } from "./lock.ts";
import { admitPlaceholders } from "./output-schema.ts";
import { createLazyValidator, type Validator } from "./validators.ts";

const RISKS: Risk[] = ["low", "medium", "high"];
/** A server need not announce a change to its list, and from revision 2026-07-28 notifies only subscribers. */
const TOOL_TTL_MS = 60_000;
const MAX_ATTEMPT_COUNT = 3;

const UNLISTED = "The server has no tool of that name.";
const LIST_FAILED =
  "The server's list of tools could not be read, so it could not be checked. Try again later.";
const RULE_MISMATCH = "The policy's rules for it do not fit its arguments. Tell the user.";

export interface Tool {
  name: string;
  interceptor: ToolInterceptor<CallContext, ResponseBody>;
  inputSchema: InputSchema;
  outputSchema: unknown;
  findOutputError: Validator;
  /** Why every call to it is invalid. */
  invalid?: string;
  /** Why the lock blocks it, in any mode of the policy. */
  lockViolation?: string;
  /** The error with which the server rejected `tools/list`, such as a 401. The client can act on it. */
  listRejection?: ResponseBody;
}

export interface CatalogOptions {
  /** Blocks each tool whose definition differs from the recorded one. */
  lock?: ToolLock;
  /** With several servers, returns the part of a tool's name that identifies its server, or "". */
  findServerPrefix?(toolName: string): string;
}

/** The server's tools, each with its interceptor. */
export class Catalog {
  readonly #guard: Guard;
  readonly #server: Peer;
  readonly #options: GovernOptions;
  readonly #lock: ToolLock | undefined;
  readonly #findServerPrefix: (toolName: string) => string;
  readonly #reportError: (error: unknown) => void;
  readonly #entries = new Map<string, { tool: Tool; expiryTime: number }>();
  /** Counts the changes to all lists. */
  #version = 0;
  /** The `#version` of each server's last change, by prefix. */
  readonly #changeVersions = new Map<string, number>();
  /** By prefix, so that a slow server does not delay the calls to another. */
  readonly #refreshes = new Map<string, Promise<Reply | undefined>>();

  constructor(
    guard: Guard,
    server: Peer,
    options: GovernOptions,
    { lock, findServerPrefix }: CatalogOptions,
  ) {
    this.#guard = guard;
    this.#server = server;
    this.#options = options;
    this.#lock = lock;
    this.#findServerPrefix = findServerPrefix ?? (() => "");
    this.#reportError = createErrorReporter(options);
  }

  /** The rules under `every_tool` and `"*"`, which also apply to a server's text outside any call. */
  describeEveryTool(): ToolSummary {
    return this.#guard.describe({ name: "*" });
  }

  invalidate(serverPrefix = ""): void {
    this.#changeVersions.set(serverPrefix, ++this.#version);
    for (const name of this.#entries.keys()) if (name.startsWith(serverPrefix)) this.#entries.delete(name);
  }

  findTool(name: string, exchange: Exchange): Tool | Promise<Tool> {
    return this.#getCachedTool(name) ?? this.#fetchTool(name, exchange);
  }

  /** Fetches the whole list, because a client may call a tool that it never listed. */
  async #fetchTool(name: string, exchange: Exchange): Promise<Tool> {
    const prefix = this.#findServerPrefix(name);
    const refresh =
      this.#refreshes.get(prefix) ??
      this.#fetchList(prefix, exchange).finally(() => this.#refreshes.delete(prefix));
    this.#refreshes.set(prefix, refresh);
    const failed = await refresh;
    const listed = this.#getCachedTool(name);
    if (listed) return listed;

    const tool = this.#createTool({ name });
    const hasNoList = failed?.error?.code === METHOD_NOT_FOUND;
    if (!this.#lock && (hasNoList || tool.interceptor.describeTool().neverAllowed)) return tool;
    if (failed)
      this.#reportError(new Error(`The MCP server did not list its tools: ${failed.error?.message}`));
    // A server may resolve an unlisted name to another tool, whose rules would not have been evaluated.
    const invalid = failed ? LIST_FAILED : UNLISTED;
    const listRejection = failed && isRejection(failed) ? failed : undefined;
    return { ...tool, invalid, listRejection, lockViolation: this.#lock && invalid };
  }

  /** Returns why the lock now blocks `tool`, whose definition can change while its call waits for approval. */
  async recheckLock({ name }: Tool, exchange: Exchange): Promise<string | undefined> {
    return this.#lock && (await this.findTool(name, exchange)).lockViolation;
  }

  /** Responds to a client's `tools/list`, without the tools that can never be allowed. */
  async handleList(exchange: Exchange): Promise<ResponseBody> {
    const version = this.#version;
    const reply = await exchange.forward();
    if (!reply.result) return reply;
    const tools = this.#readPages([reply.result], version).flatMap(
      ([definition, { interceptor, invalid, lockViolation, outputSchema }]) =>
        invalid || lockViolation || interceptor.describeTool().neverAllowed
          ? []
          : [{ ...definition, ...pickFields({ outputSchema }) }],
    );
    return { result: { ...reply.result, tools } };
  }

  #getCachedTool(name: string): Tool | undefined {
    const entry = this.#entries.get(name);
    return entry && entry.expiryTime > Date.now() ? entry.tool : undefined;
  }

  #hasChangedSince(version: number, serverPrefix: string): boolean {
    return (this.#changeVersions.get(serverPrefix) ?? 0) > version;
  }

  /** Returns the failed reply, if there is one. It starts again if the list changes in the meantime. */
  async #fetchList(
    serverPrefix: string,
    { envelope, context: callContext }: Exchange,
  ): Promise<Reply | undefined> {
    // The list may depend on the caller, but must not be cancelled with the one call that needed it first.
    const context = { ...pickFields(callContext ?? {}, CALLER_CONTEXT_FIELDS), serverPrefix };
    for (let attempt = 0; attempt < MAX_ATTEMPT_COUNT; attempt++) {
      const version = this.#version;
      const { pages, failed } = await fetchPages(this.#server, { method: "tools/list", envelope, context });
      this.#readPages(pages, version);
      if (!this.#hasChangedSince(version, serverPrefix)) return failed;
    }
    return createFailureReply("lost", "The list kept changing.");
  }

  /** A page that was requested before the list changed is not cached. */
  #readPages(pages: Fields[], version: number): [Fields, Tool][] {
    const expiryTime = Date.now() + TOOL_TTL_MS;
    return readEntries(pages, "tools", "name").map((definition) => {
      const { name } = definition;
      const tool = this.#createListedTool(definition);
      if (!this.#hasChangedSince(version, this.#findServerPrefix(name)))
        this.#entries.set(name, { tool, expiryTime });
      return [definition, tool];
    });
  }

  #createListedTool(definition: ToolDefinition): Tool {
    const lockViolation = this.#lock?.findViolation(definition);
    if (!lockViolation) return this.#createTool(definition);
    const { name } = definition;
    if (!this.#entries.get(name)?.tool.lockViolation)
      this.#reportError(new Error(`Blocked the tool ${JSON.stringify(name)}. ${lockViolation}`));
    // Only the name is kept, so that no message can quote the unreviewed schema.
    return { ...this.#createTool({ name }), lockViolation };
  }

  #createTool(definition: ToolDefinition): Tool {
    const { name } = definition;
    const { trust } = this.#options;
    const minRisk = trust ? TIER_RISK[trust] : guessRisk(name.slice(this.#findServerPrefix(name).length));
    const annotatedRisk = getAnnotatedRisk(definition.annotations);
    const risk = RISKS.indexOf(annotatedRisk) > RISKS.indexOf(minRisk) ? annotatedRisk : minRisk;
    const inputSchema = new InputSchema(definition.inputSchema);
    const schema = inputSchema.toEditSchema(() => tool.interceptor.describeTool());
    const interceptor = createInterceptor(this.#guard, adapter, { name, risk, schema, parsed: true });
    const { neverAllowed, enforced, redact } = interceptor.describeTool();
    const outputSchema = redact ? admitPlaceholders(definition.outputSchema) : definition.outputSchema;
    const findOutputError = createLazyValidator(outputSchema, "output");
    const tool: Tool = { name, interceptor, inputSchema, outputSchema, findOutputError };
    try {
      if (!neverAllowed) this.#guard.describe({ name, risk, schema: inputSchema.json });
    } catch (error) {
      // The list can change long after initialization, so the server's other tools must keep working.
      this.#reportError(error);
      if (enforced) tool.invalid = RULE_MISMATCH;
    }
    return tool;
  }
}

/** A tool that writes is destructive unless its annotations specify otherwise. */
function getAnnotatedRisk(annotations: unknown): Risk {
  const { readOnlyHint, destructiveHint } = isRecord(annotations) ? annotations : ({} as Fields);
  if (destructiveHint === true) return "high";
  if (readOnlyHint === false) return destructiveHint === false ? "medium" : "high";
  return "low";
}
