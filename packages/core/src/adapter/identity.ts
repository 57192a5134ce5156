import { getCurrentIdentity, mergeIdentity } from "../guard/scope.ts";
import type { Identity } from "../model/call.ts";

const FIELD_SPELLINGS = {
  tenant: ["tenant", "tenant_id", "tenantId"],
  user: ["user", "user_id", "userId"],
  conversation: ["conversation", "conversation_id", "conversationId"],
  channel: ["channel"],
} as const;

/**
 * Reads the caller from a framework's run contexts, which are objects or have a `get` method. A value that
 * is not an id, such as a whole user record, is skipped.
 */
export function readIdentity(...contexts: unknown[]): Pick<Identity, keyof typeof FIELD_SPELLINGS> {
  const findId = (keys: readonly string[]): string | undefined => {
    for (const key of keys) {
      for (const context of contexts) {
        const id = toIdString(readField(context, key));
        if (id !== undefined) return id;
      }
    }
    return undefined;
  };
  const { tenant, user, conversation, channel } = FIELD_SPELLINGS;
  return {
    tenant: findId(tenant),
    user: findId(user),
    conversation: findId(conversation),
    channel: findId(channel),
  };
}

function readField(context: unknown, key: string): unknown {
  if (typeof context !== "object" || context === null) return undefined;
  const { get, has, [key]: value } = context as Record<string, unknown>;
  const isMapLike = typeof get === "function" && typeof has === "function";
  return value ?? (isMapLike ? get.call(context, key) : undefined);
}

export function toIdString(value: unknown): string | undefined {
  const isId = typeof value === "string" || typeof value === "bigint" || Number.isFinite(value);
  return isId ? String(value) : undefined;
}

/** The identity fields of an options object, without its other keys. */
export function pickIdentity(options: Identity): Identity {
  return mergeIdentity(options);
}

/** For governing a tool again. The later identity keeps what it omits, unless the earlier one was another caller's. */
export function inheritIdentity(later: Identity, earlier: Identity = {}): Identity {
  const isOther = (field: "tenant" | "user"): boolean =>
    later[field] !== undefined && earlier[field] !== undefined && later[field] !== earlier[field];
  if (isOther("tenant")) return mergeIdentity(later);
  // Without its tenant, another user's call would escape that tenant's kill switch and limits.
  return mergeIdentity(later, isOther("user") ? { tenant: earlier.tenant } : earlier);
}

/**
 * The `userMessages` for a framework's `history` of messages in the user's role. Where the application states
 * the `input`, in `stated` or an enclosing turn, any later message is a template or another agent's output.
 */
export function selectUserMessages(history: readonly string[], stated: Identity = {}): readonly string[] {
  const { userMessages, input, inputFromModel } = mergeIdentity(getCurrentIdentity() ?? {}, stated);
  if (userMessages) return userMessages;
  if (inputFromModel) return [];
  if (typeof input !== "string" || input === history.at(-1)) return history;
  return history.slice(0, history.findLastIndex((text) => text.trim() === input.trim()) + 1);
}
