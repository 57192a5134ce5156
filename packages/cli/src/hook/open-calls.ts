// Checks the calls whose last hooks did not finish, as when the store was down or the user interrupted the turn.
import { UNCHECKED_RESULT } from "./failure.ts";
import { findDenial } from "./hosts/claude-denials.ts";
import { isErased, readToolResult } from "./hosts/claude-transcript.ts";
import { readString } from "./hosts/host.ts";
import { getNoticeStart } from "./results.ts";
import type { HookSession } from "./session.ts";
import type { OpenCall } from "./session-state.ts";
import { saveStop } from "./stops.ts";

const INTERRUPTED = "[Request interrupted by user for tool use]";

/** Stops the session if the host holds an output that must not reach the model. Its transcript shows what it holds. */
export async function checkOpenCalls(session: HookSession): Promise<void> {
  for (const call of await session.state.listOpenCalls()) {
    const text = await readOutput(session, call);
    // The call is still running, or its process ended first.
    if (text === undefined) continue;
    if (text === null || !(await isSafeToSend(session, call, text)))
      await saveStop(session, call, text !== null && isErased(text));
    await session.state.popCall(call.id);
  }
}

/** Returns `null` if the transcript cannot be read. */
async function readOutput(
  { input }: HookSession,
  { id, agentId }: OpenCall,
): Promise<string | null | undefined> {
  try {
    return await readToolResult(readString(input, "transcript_path"), id, agentId);
  } catch (error) {
    // A running sub-agent may not have written its file yet.
    return agentId && (error as NodeJS.ErrnoException).code === "ENOENT" ? undefined : null;
  }
}

async function isSafeToSend(session: HookSession, { id, tool }: OpenCall, text: string): Promise<boolean> {
  // The process that ran the call still holds the original.
  if (isErased(text)) return false;
  if (text === INTERRUPTED || text.includes(getNoticeStart(UNCHECKED_RESULT))) return true;
  const record = await session.state.readCall(id);
  // That notice only shows that the hook after the tool started, and the user may have interrupted it.
  if (record?.status === "withheld" && record.notice !== getNoticeStart(UNCHECKED_RESULT))
    return text.includes(record.notice);
  return findDenial(text) !== undefined || session.passesResultRules(tool, text);
}
