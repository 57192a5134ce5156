// Combines the servers' responses to `initialize`, or to `server/discover`, into one.
import { isRecord } from "@checkrein/core/internal";
import {
  createErrorBody,
  type Fields,
  INTERNAL_ERROR,
  META_PREFIX,
  METHOD_NOT_FOUND,
  MODERN_REVISION,
  PROXY_INFO,
  pickFields,
  type Request,
} from "../../protocol/messages.ts";
import type { Reply } from "../../protocol/replies.ts";
import { TASKS_EXTENSION } from "../../tools/tasks.ts";
import { waitWithTimeout } from "../timeout.ts";
import { UNCACHED_RESULT } from "./lists.ts";
import type { Member } from "./member.ts";

/** Within the 30 or 60 seconds that most clients allow the proxy itself. */
const HANDSHAKE_TIMEOUT_MS = 20_000;
/** How a server of the 2025 revisions rejects a request that has no session. */
const LEGACY_STATUSES = new Set([400, 404, 405]);
/** Any list can change, because a server can join late or end. */
const LIST_CAPABILITY = { listChanged: true };

type Greeting = [member: Member, result: Fields];

/** A server that responds after the timeout is passed to `onLateJoin`. One that fails is ended. */
export async function initializeMembers(
  members: readonly Member[],
  request: Request,
  onLateJoin: (member: Member) => void,
): Promise<Reply> {
  // A client's tasks have ids that every server could list and read.
  const { tasks: _, ...capabilities } = Object(request.params?.capabilities);
  const results = new Map<Member, Fields>();
  let hasResponded = false;
  const replies = members.map(async (member) => {
    member.isInitializing = true;
    const { result, error } = await member.forward({
      ...request,
      params: { ...request.params, capabilities },
    });
    member.isInitializing = false;
    if (!result) return member.connection.end(`It could not be initialized: ${error?.message}`, false);
    member.capabilities = Object(result.capabilities);
    results.set(member, result);
    if (hasResponded) onLateJoin(member);
  });
  await waitWithTimeout(Promise.all(replies), HANDSHAKE_TIMEOUT_MS);
  hasResponded = true;
  const lateMembers = members.filter(({ isInitializing }) => isInitializing);
  for (const member of lateMembers)
    member.reportError(`No response in ${HANDSHAKE_TIMEOUT_MS} ms. Its tools are added once it responds.`);
  if (members.every(({ hasEnded }) => hasEnded))
    return createErrorBody(INTERNAL_ERROR, "No server could be initialized.");

  const greetings = members.flatMap((member): Greeting[] => {
    const result = results.get(member);
    return result ? [[member, result]] : [];
  });
  // Each server chose a version that the client accepts, and the later 2025 versions extend the earlier ones.
  const versions = greetings.map(([, { protocolVersion }]) => String(protocolVersion)).sort();
  const protocolVersion = versions.at(-1) ?? request.params?.protocolVersion;
  return {
    result: {
      ...combineGreetings(greetings, lateMembers.length > 0),
      protocolVersion,
      serverInfo: PROXY_INFO,
    },
  };
}

/** Fails if a server supports only the 2025 revisions, so that the client falls back to them and reaches it. */
export async function discoverMembers(
  members: readonly Member[],
  { method, params = {} }: Request,
): Promise<Reply> {
  const replies = await Promise.all(
    members.map(async (member) => ({
      member,
      ...(await member.peer.requestWithTimeout(method, params, HANDSHAKE_TIMEOUT_MS)),
    })),
  );
  const greetings = replies.flatMap(({ member, result }): Greeting[] => (result ? [[member, result]] : []));
  const [firstReply] = replies;
  if (greetings.length === 0) return { error: (replies.find(isRejectedRevision) ?? firstReply)?.error };
  const legacy = replies.find(isRejectedRevision);
  if (legacy)
    return createErrorBody(
      METHOD_NOT_FOUND,
      `The server "${legacy.member.name}" does not support revision ${MODERN_REVISION}.`,
    );

  for (const [member, result] of greetings) member.capabilities = Object(result.capabilities);
  const result = {
    ...combineGreetings(greetings, greetings.length < members.length),
    ...UNCACHED_RESULT,
    supportedVersions: [MODERN_REVISION],
    _meta: { [`${META_PREFIX}serverInfo`]: PROXY_INFO },
  };
  return { result };
}

/** False for a server that is unreachable or has ended. */
function isRejectedRevision({ error, failure }: Reply): boolean {
  return (
    !!error && (!failure || error.code !== INTERNAL_ERROR || LEGACY_STATUSES.has(Object(error.data).status))
  );
}

/** Declares only the capabilities whose requests the group can route. */
function combineGreetings(greetings: readonly Greeting[], hasUnknownMembers: boolean): Fields {
  const declared = greetings.reduce<Fields>(
    (merged, [member]) => mergeFlags(merged, member.capabilities ?? {}),
    {},
  );
  const declareList = (name: string): Fields | undefined =>
    declared[name] || hasUnknownMembers ? { ...Object(declared[name]), ...LIST_CAPABILITY } : undefined;
  const extensions = pickFields(Object(declared.extensions), [TASKS_EXTENSION]);
  const capabilities = pickFields({
    ...pickFields(declared, ["logging", "completions", "tasks"]),
    tools: LIST_CAPABILITY,
    prompts: declareList("prompts"),
    resources: declareList("resources"),
    extensions: TASKS_EXTENSION in extensions ? extensions : undefined,
  });
  const sections = greetings.flatMap(([member, result]) => {
    const instructions = member.readInstructions(result);
    return instructions
      ? [`# Server "${member.name}", whose tools start with ${member.prefix}\n\n${instructions}`]
      : [];
  });
  return pickFields({ capabilities, instructions: sections.join("\n\n") || undefined });
}

/** The union of two trees of capabilities. */
function mergeFlags(first: Fields, second: Fields): Fields {
  const entries = Object.entries(second).map(([key, value]) => {
    const other = Object.hasOwn(first, key) ? first[key] : undefined;
    return [key, isRecord(other) && isRecord(value) ? mergeFlags(other, value) : other || value];
  });
  return { ...first, ...Object.fromEntries(entries) };
}
