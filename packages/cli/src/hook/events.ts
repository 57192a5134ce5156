import { parseExactJson } from "@checkrein/core/internal/engine";
import { handleBatch } from "./batches.ts";
import { handleCall } from "./calls.ts";
import { openSessionStore, readHookTarget } from "./connection.ts";
import type { HookEvent, HookInput, HookResponse, StartEvent } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import { checkOpenCalls } from "./open-calls.ts";
import type { RunOptions } from "./options.ts";
import { handlePrompt } from "./prompts.ts";
import { handleResult } from "./results.ts";
import { HookSession } from "./session.ts";
import { checkStop, resumeSession } from "./stops.ts";

/** `text` is the host's input. It is parsed again here, so that rules see a long integer unrounded. */
export async function handleEvent(
  kind: HookEvent["kind"],
  text: string,
  options: RunOptions,
): Promise<HookResponse> {
  const input = parseExactJson(text) as HookInput;
  const event = HOSTS[options.host].readEvent(kind, input);
  const target = readHookTarget(options);
  const store = await openSessionStore(target);
  try {
    const session = new HookSession(options, target, store, input);
    switch (event.kind) {
      case "start":
        return await handleStart(session, event);
      case "compaction":
        await checkOpenCalls(session);
        return (await checkStop(session)) ?? { action: "continue" };
      case "prompt":
        return await handlePrompt(session, event);
      case "call":
        return await handleCall(session, event);
      case "result":
        return await handleResult(session, event);
      case "batch":
        return await handleBatch(session, event);
    }
  } finally {
    await store.close();
  }
}

async function handleStart(session: HookSession, { source }: StartEvent): Promise<HookResponse> {
  await checkOpenCalls(session);
  if (source === "resume") await resumeSession(session);
  if (source === "fork") await session.updateRecord({ isNewFork: true });
  if (source === "compact") await session.state.clearTrackedFiles();
  return { action: "continue" };
}
