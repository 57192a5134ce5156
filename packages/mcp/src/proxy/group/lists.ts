// Combines the servers' lists of tools, prompts, resources or tasks into one page.
import { type Fields, METHOD_NOT_FOUND } from "../../protocol/messages.ts";
import { fetchPages, readEntries } from "../../protocol/pages.ts";
import type { Member } from "./member.ts";

/** A server that takes longer for a page is omitted, so that the others are still listed. */
const PAGE_TIMEOUT_MS = 15_000;

/** The fields that revision 2026-07-28 requires of a result that a client could cache. */
export const UNCACHED_RESULT = { resultType: "complete", ttlMs: 0, cacheScope: "private" };

export const LISTS = {
  "tools/list": { capability: "tools", listKey: "tools", idKey: "name", isPrefixed: true },
  "prompts/list": { capability: "prompts", listKey: "prompts", idKey: "name", isPrefixed: true },
  "tasks/list": { capability: "tasks", listKey: "tasks", idKey: "taskId", isPrefixed: true },
  "resources/list": { capability: "resources", listKey: "resources", idKey: "uri", isPrefixed: false },
  "resources/templates/list": {
    capability: "resources",
    listKey: "resourceTemplates",
    idKey: "uriTemplate",
    isPrefixed: false,
  },
};

export type ListMethod = keyof typeof LISTS;

/** By name, URI or task id, as the client sees it. */
export type CombinedList = Map<string, { member: Member; entry: Fields }>;

export function isListMethod(method: string): method is ListMethod {
  return Object.hasOwn(LISTS, method);
}

/** The entries of one server's `pages`, with its prefix, and without its disabled tools. */
export function readMemberEntries(
  member: Member,
  method: ListMethod,
  pages: Fields[],
): Record<string, string>[] {
  const { listKey, idKey, isPrefixed } = LISTS[method];
  const { prefix } = member;
  const entries = readEntries(pages, listKey, idKey).filter(
    ({ name }) => method !== "tools/list" || member.isToolEnabled(name as string),
  );
  return isPrefixed ? entries.map((entry) => ({ ...entry, [idKey]: prefix + entry[idKey] })) : entries;
}

/** A URI that several servers list belongs to the first of them. */
export async function fetchCombinedList(
  members: readonly Member[],
  method: ListMethod,
  envelope: Fields | undefined,
): Promise<CombinedList> {
  const { capability, idKey } = LISTS[method];
  const lists = members
    .filter((member) => member.maySupport(capability))
    .map(async (member) => {
      const { pages, failed } = await fetchPages(member.peer, {
        method,
        envelope,
        timeoutMs: PAGE_TIMEOUT_MS,
      });
      const code = failed?.error?.code;
      if (failed && code !== METHOD_NOT_FOUND) member.reportError(`${method} failed with code ${code}.`);
      return readMemberEntries(member, method, pages).map((entry) => ({ member, entry }));
    });
  const combined: CombinedList = new Map();
  for (const listed of (await Promise.all(lists)).flat()) {
    const id = listed.entry[idKey] as string;
    if ((combined.get(id) ?? listed).member === listed.member) combined.set(id, listed);
  }
  return combined;
}
