import { SetupError } from "@checkrein/core";
import { type ServerCommand, startChild } from "./child.ts";
import type { ServerUrl } from "./remote.ts";
import type { Upstream, UpstreamListener } from "./upstream.ts";

/** A command to start, or the address of a streamable HTTP server. */
export type ServerAddress = ServerCommand | ServerUrl;

/** The error does not quote the URL, which may contain a secret. */
export function checkServerAddress(server: ServerAddress, name?: string): void {
  if (!("url" in server) || (URL.canParse(String(server.url)) && /^https?:/i.test(String(server.url))))
    return;
  const subject = name === undefined ? "The server's address" : `The address of the server "${name}"`;
  throw new SetupError(`${subject} must be an http or https URL.`);
}

export async function connectServer(server: ServerAddress, listener: UpstreamListener): Promise<Upstream> {
  return "url" in server
    ? (await import("./remote.ts")).connectRemote(server, listener)
    : startChild(server, listener);
}
