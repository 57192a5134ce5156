// The SDK cannot replace a tool's error. A session whose transcript contains one that the model must not read is
// stopped permanently, because a resume would send it.
import type { BaseHookInput, Options } from "@anthropic-ai/claude-agent-sdk";
import { LRUCache } from "lru-cache";
import { listTranscripts, readLines } from "./compat.ts";

/** The SDK writes a hook's message to the transcript as a JSON string, where other processes find it. */
const STOP_NOTICE = /(?<!\\)"(This session is stopped: output of [^"]{1,200} Start a new session\.)"/;

const UNREADABLE_TRANSCRIPT =
  "The transcript of the session to resume cannot be read here, so it may contain output that must not reach " +
  'the model. Pass its id as `resume` where its file is, or accept that with { acknowledge: ["transcript"] }.';

const reasonsBySession = new LRUCache<string, string>({ maxSize: 10_000, sizeCalculation: () => 1 });

/** Returns the notice, which a hook must pass to the SDK for it to reach the transcript. */
export function stopSession(sessionId: string, toolName: string): string {
  const reason =
    `This session is stopped: output of ${toolName} must not reach the model, and the SDK cannot replace it. ` +
    "Start a new session.";
  reasonsBySession.set(sessionId, reason);
  process.emitWarning(reason, "CheckreinWarning");
  return reason;
}

/** Covers the sessions that this process has stopped, or has found to be stopped. */
export function getStopReason(sessionId: string): string | undefined {
  return reasonsBySession.get(sessionId);
}

/** Covers every process. With `requiresTranscript`, a resumed session whose transcript is unreadable is blocked too. */
export async function loadStopReason(
  { session_id, transcript_path }: BaseHookInput,
  options: Options,
  requiresTranscript: boolean,
): Promise<string | undefined> {
  const { resume } = options;
  const knownReason = getStopReason(session_id) ?? (resume && getStopReason(resume));
  if (knownReason) return knownReason;
  if (!resume && !options.continue) return undefined;
  // A fork's own transcript is not written yet, and `continue` does not report which session it forked.
  if (!resume && options.forkSession) return requiresTranscript ? UNREADABLE_TRANSCRIPT : undefined;
  const isFork = resume && options.forkSession;
  try {
    for (const path of await listTranscripts(transcript_path, isFork ? resume : undefined)) {
      const reason = await findStopNotice(path);
      if (!reason) continue;
      reasonsBySession.set(session_id, reason);
      return reason;
    }
    return undefined;
  } catch {
    // With no earlier session, `continue` starts a new one.
    return requiresTranscript && resume ? UNREADABLE_TRANSCRIPT : undefined;
  }
}

async function findStopNotice(path: string): Promise<string | undefined> {
  for await (const line of readLines(path)) {
    const notice = STOP_NOTICE.exec(line)?.[1];
    if (notice) return notice;
  }
  return undefined;
}
