// A session stops when the host's process holds output that the model must not read. Another process may resume it.
import { eraseToolResult } from "./hosts/claude-transcript.ts";
import { type HookResponse, type HostCall, readString } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import type { HookSession } from "./session.ts";
import type { OpenCall, SessionRecord, Stop } from "./session-state.ts";

/** The host's process has the output, so any later request from it would send it. */
export async function stopSession(session: HookSession, { id = "", tool }: HostCall): Promise<HookResponse> {
  const processId = getProcessId(session);
  await saveStop(session, { id, tool, processId }, false);
  return {
    action: "stop",
    reason: describeStop(session, tool, processId !== undefined && !session.isSubAgent),
  };
}

export async function saveStop(
  { state }: HookSession,
  { id, tool, processId }: OpenCall,
  isErased: boolean,
): Promise<void> {
  await state.updateSession(({ stop }) => ({
    stop: { tool, processId, callIds: (stop?.callIds ?? []).concat(isErased ? [] : id) },
  }));
}

/** Returns why the session is stopped for this process of the host, if it is. */
export async function findStopReason(
  session: HookSession,
  { stop }: SessionRecord,
): Promise<string | undefined> {
  if (!stop || (stop.resumedBy !== undefined && stop.resumedBy === getProcessId(session))) return undefined;
  const isErased = await eraseOutputs(session, stop);
  return describeStop(session, stop.tool, isErased && stop.processId !== undefined);
}

export async function checkStop(session: HookSession): Promise<HookResponse | undefined> {
  const reason = await findStopReason(session, await session.state.readSession());
  return reason ? { action: "stop", reason } : undefined;
}

/** Only a process that loaded the session after its output was erased may continue it. */
export async function resumeSession(session: HookSession): Promise<void> {
  const resumedBy = getProcessId(session);
  if (resumedBy !== undefined && (await session.readRecord()).stop)
    await session.state.updateSession(({ stop }) =>
      stop?.callIds.length === 0 && stop.processId !== resumedBy ? { stop: { ...stop, resumedBy } } : {},
    );
}

/** Returns whether none is left in the session's file. After an error the session stays stopped. */
async function eraseOutputs(session: HookSession, { callIds }: Stop): Promise<boolean> {
  const erasedIds: string[] = [];
  for (const id of callIds) if (await eraseOutput(session, id).catch(() => false)) erasedIds.push(id);
  if (erasedIds.length > 0)
    await session.state.updateSession(({ stop }) =>
      stop ? { stop: { ...stop, callIds: stop.callIds.filter((id) => !erasedIds.includes(id)) } } : {},
    );
  return erasedIds.length === callIds.length;
}

async function eraseOutput({ input }: HookSession, callId: string): Promise<boolean> {
  return eraseToolResult(readString(input, "transcript_path"), callId);
}

export function getProcessId({ options }: HookSession): string | undefined {
  return HOSTS[options.host].getProcessId?.();
}

function describeStop({ options }: HookSession, tool: string, canResume: boolean): string {
  const { title } = HOSTS[options.host];
  const remedy = canResume
    ? `To continue without that output, exit and run \`${options.host} --resume\`.`
    : "Start a new session, with /clear.";
  return `Checkrein stopped this session: output of ${tool} must not reach the model, and ${title} cannot replace it. ${remedy}`;
}
