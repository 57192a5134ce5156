import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { governOptions, memoryStore } from "../../src/agent-sdk/index.ts";
import { createFixture } from "../fixture.ts";
// The store's entries, and the transcript's messages and deferral, as version 0.1.0 left them.
import deferredRun from "./deferred-run-0.1.0.json";
import { createHomeDirectory, runAgent } from "./helpers.ts";

it("a run that version 0.1.0 deferred resumes, and its call runs once", async () => {
  const { now, sessionId, transcript, entries } = deferredRun;
  const store = memoryStore();
  await store.transact((tx) => {
    for (const [key, value, retention] of entries) tx.set(key, value, retention);
  }, now);
  const { guard } = createFixture({ Bash: { needs_approval: true } }, { store, now: () => now });
  const home = createHomeDirectory();
  const projectDirectory = join(home, ".claude/projects", home.replace(/[^a-z\d]/gi, "-"));
  mkdirSync(projectDirectory, { recursive: true });
  const settings = { user: "ana", answers: { a: { approved: true, by: "dana" } } };

  for (const expectedResult of ["no output", "It has run before"]) {
    const lines = transcript.map((entry) => `${JSON.stringify(entry)}\n`);
    writeFileSync(join(projectDirectory, `${sessionId}.jsonl`), lines.join(""));
    const options = governOptions({ allowedTools: ["Bash"], resume: sessionId }, guard, settings);
    expect((await runAgent(options, [], { home })).getResult("a")).toContain(expectedResult);
    expect(readFileSync(join(home, "ledger"), "utf8")).toBe("paid\n");
  }
});
