import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createHook, readDecision } from "../helpers/hook.ts";

async function createLabelledSession() {
  const require = [{ that: '!("untrusted" in labels)', else: "The session has read the web." }];
  const hook = await createHook("claude", {
    declared_tools: { WebFetch: { labels: ["untrusted"] }, Bash: { require } },
  });
  await hook.send(hook.createCall("WebFetch", {}));
  /** Starts a fork whose file has `entry`, and returns the decision on its first call. */
  async function callInFork(session_id, entry) {
    const fields = { session_id, transcript_path: join(hook.cwd, `${session_id}.jsonl`) };
    await hook.send({ hook_event_name: "SessionStart", source: "fork", ...fields });
    if (entry)
      writeFileSync(
        fields.transcript_path,
        `{"type":"user"}\n${JSON.stringify({ type: "assistant", ...entry })}\n`,
      );
    return readDecision(await hook.send(hook.createShellCall("ls", fields)));
  }
  return callInFork;
}

it("applies a session's labels to its fork, and to a fork of that", async () => {
  const callInFork = await createLabelledSession();
  expect(await callInFork("first", { requestSessionId: "session" })).toBe("deny");
  expect(await callInFork("second", { forkedFrom: { sessionId: "first" } })).toBe("deny");
  expect(await callInFork("third", { requestSessionId: "unlabelled" })).toBe("allow");
  expect(await callInFork("empty", {})).toBe("allow");
});

it("fails a fork's call while its file does not show the parent", async () => {
  const callInFork = await createLabelledSession();
  await expect(callInFork("first")).rejects.toThrow("has no response");
});
