import { type Guard, SetupError } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";
import { checkOptions, createErrorReporter, type GovernOptions } from "../options.ts";
import type { Send } from "../protocol/peer.ts";
import { Router } from "../router.ts";
import { type ToolDefinition, ToolLock } from "../tools/lock.ts";
import { checkServerAddress, connectServer, type ServerAddress } from "./connect.ts";
import { ServerGroup } from "./group/group.ts";
import { assignPrefixes, type GroupServer } from "./group/names.ts";
import { InstructionsLock, SINGLE_SERVER_NAME } from "./instructions-lock.ts";
import type { Upstream, UpstreamListener } from "./upstream.ts";

/** The content of a lock file. */
export interface Lock {
  tools: readonly ToolDefinition[];
  /** By server name, which is "" for a single `server`. */
  instructions?: Record<string, string>;
}

/** Specify either `server` or `servers`. */
export interface ProxyOptions extends GovernOptions {
  server?: ServerAddress;
  /** Several servers by name. Their tools are named `server__tool`, and their calls share one conversation. */
  servers?: Record<string, GroupServer>;
  /** The reviewed definitions. Any other tool is omitted and blocked, and any other instructions are omitted. */
  lock?: Lock;
}

/** A router and its own upstream server. */
export interface Relay {
  router: Router;
  upstream: Upstream;
  /** Resolves once both are closed, with the reason if the server failed. */
  ended: Promise<string | undefined>;
  close(): Promise<void>;
}

export function checkProxyOptions<Options extends ProxyOptions>(
  guard: Guard,
  options: Options,
  otherNames: readonly (keyof Options & string)[],
): void {
  checkOptions(guard, options, ["server", "servers", "lock", ...otherNames]);
  const { server, servers, lock } = options;
  if (!server === !servers) throw new SetupError("Specify either `server` or `servers`.");
  if (server) checkServerAddress(server);
  if (servers) for (const { address, name } of assignPrefixes(servers)) checkServerAddress(address, name);
  if (lock !== undefined && !isLock(lock))
    throw new SetupError(
      "`lock` needs `tools`, an array of definitions with names. Its `instructions` map server names to strings.",
    );
}

export function isLock(value: unknown): value is Lock {
  const { tools, instructions = {} } = Object(value);
  return (
    Array.isArray(tools) &&
    tools.every((tool) => typeof tool?.name === "string") &&
    isRecord(instructions) &&
    Object.values(instructions).every((text) => typeof text === "string")
  );
}

export async function openRelay(guard: Guard, options: ProxyOptions, sendToClient: Send): Promise<Relay> {
  const { server, servers, lock } = options;
  const reportError = createErrorReporter(options);
  const listener: UpstreamListener = {
    onMessage: (value, context) => void router.receiveFromServer(value, context).catch(reportError),
    onFailure: (id, reply) => void router.failRequest(id, reply).catch(reportError),
    onEnd: (reason, isClean) => endRelay({ reason, isClean }),
    onError: reportError,
  };
  const instructionsLock = lock && new InstructionsLock(lock.instructions);
  const group = servers && new ServerGroup(servers, listener, instructionsLock);
  const router = new Router(guard, options, {
    sendToClient,
    sendToServer: (message, context) => upstream.send(message, context),
    lock: lock && new ToolLock(lock.tools),
    // A group checks the instructions of each server before it combines them.
    filterResult:
      instructionsLock && !group
        ? (result) => instructionsLock.filterResult(result, SINGLE_SERVER_NAME, reportError)
        : undefined,
    findServerPrefix: group?.findServerPrefix.bind(group),
  });

  let endRelay: (serverEnd?: { reason: string; isClean: boolean }) => void;
  const ended = new Promise<Parameters<typeof endRelay>[0]>((resolve) => {
    endRelay = resolve;
  }).then(async (serverEnd) => {
    await Promise.all([router.close(serverEnd?.reason), upstream.close()]);
    return serverEnd?.isClean ? undefined : serverEnd?.reason;
  });

  const upstream: Upstream = await (group?.start() ?? connectServer(server as ServerAddress, listener));

  async function close(): Promise<void> {
    endRelay();
    await ended;
  }
  return { router, upstream, ended, close };
}
