import type { Identity } from "@checkrein/core";
import { readIdentity, selectUserMessages } from "@checkrein/core/adapter";
import { isRecord, pickIdentity } from "@checkrein/core/internal";
import type { Binding } from "./registry.ts";
import type { RunMetadata } from "./run/metadata.ts";

/** In order of precedence: the turn that the run started in, the run's context, and its input or session. */
export function resolveIdentity(
  binding: Binding,
  { version, pinned, known }: RunMetadata,
  context: unknown,
): Identity {
  const identity = binding.identity ? binding.identity(context) : readDefaultIdentity(context, version);
  if (identity instanceof Promise) throw new TypeError("The `identity` option must not return a promise.");
  const stated = assignDefined({}, identity, pickIdentity(pinned));
  return assignDefined({}, known, stated, {
    userMessages: selectUserMessages(known.userMessages ?? [], stated),
  });
}

function readDefaultIdentity(context: unknown, version: RunMetadata["version"]): Identity {
  if (!isRecord(context)) return readIdentity(context);
  const { user, userId, conversation, conversationId, channel } = context;
  // Version 0.1.0 read only these fields, and its approvals are bound to the identity that it read.
  const fields = version ? context : { user, userId, conversation, conversationId, channel };
  return { context: isRecord(context.context) ? context.context : undefined, ...readIdentity(fields) };
}

/** Like `Object.assign`, but skips `undefined` and `null`. An unknown field is kept, so that it blocks the call. */
function assignDefined(target: Record<string, unknown>, ...sources: (Identity | undefined)[]): Identity {
  for (const source of sources) {
    for (const [field, value] of Object.entries(source ?? {})) if (value != null) target[field] = value;
  }
  return target;
}

export function isUserMessage(item: unknown): item is Record<string, unknown> {
  return isRecord(item) && item.role === "user";
}

/** The text of each user message in a run's input or history. */
export function listUserMessages(input: string | readonly unknown[]): string[] {
  if (typeof input === "string") return [input];
  return input.filter(isUserMessage).map(({ content }) => {
    if (!Array.isArray(content)) return String(content ?? "");
    return content.flatMap((part) => part?.text ?? part?.transcript ?? []).join("\n");
  });
}
