// A fork has the history of its parent under a new session id, so it must keep the parent's labels and totals.
import { readParentSessionId } from "./hosts/claude-transcript.ts";
import { readString } from "./hosts/host.ts";
import type { HookSession } from "./session.ts";

/** Runs at the fork's first call. No hook's input names the parent, and the fork's file is not written before its first prompt. */
export async function joinParentConversation(session: HookSession): Promise<void> {
  if (!(await session.readRecord()).isNewFork) return;
  const parentId = await readParentSessionId(readString(session.input, "transcript_path"));
  if (parentId === undefined) return session.updateRecord({ isNewFork: false });
  const parent = session.openState(parentId);
  const { conversation = parentId } = await parent.readSession();
  await session.state.updateTrackedFiles(await parent.readTrackedFiles());
  await session.updateRecord({ isNewFork: false, conversation });
}
