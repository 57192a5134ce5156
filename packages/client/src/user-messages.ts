// A gateway indexes a conversation's messages, so a request usually needs only the latest ones.
import type { Policy } from "@checkrein/core";
import type { CheckedCall, ResolveResponse } from "@checkrein/core/internal/engine";

interface Limits {
  count: number;
  length: number;
}

/** They show whether the last message is `input`, and whether the gateway's index is current. */
const LAST_MESSAGES: Limits = { count: 2, length: 2 ** 16 };
const LATEST_MESSAGES: Limits = { count: 16, length: 2 ** 16 };
/** What fits in a request beside the largest arguments. */
const ALL_MESSAGES: Limits = { count: Infinity, length: 2 ** 21 };

/** Sends `call` with its latest messages, and again with all of them if the gateway needs them. */
export async function sendWithUserMessages<Response extends { verdict: string }>(
  call: CheckedCall,
  policy: Policy,
  send: (call: CheckedCall) => Promise<Response | ResolveResponse>,
): Promise<Response | ResolveResponse> {
  const { userMessages } = call;
  if (!userMessages?.length) return send(call);
  // `policy` may be stale or lack other agents' rules, so it only decides what is sent first.
  const { recordsUserText } = policy.getPlan(call.agent, call.tool);
  const latest = selectLatest(userMessages, recordsUserText ? LATEST_MESSAGES : LAST_MESSAGES);
  const response = await send({
    ...call,
    userMessages: latest,
    omittedMessageCount: userMessages.length - latest.length,
  });
  return "needsUserMessages" in response
    ? send({ ...call, userMessages: selectLatest(userMessages, ALL_MESSAGES) })
    : response;
}

function selectLatest(messages: readonly string[], { count, length }: Limits): readonly string[] {
  let start = messages.length;
  for (let remaining = length; start > 0 && messages.length - start < count; start--) {
    remaining -= (messages[start - 1] as string).length;
    if (remaining < 0) break;
  }
  return messages.slice(start);
}
