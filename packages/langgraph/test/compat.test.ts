import { describe, expect, it } from "vitest";
import { buildApplication, runApplication } from "./application.ts";

const bundle = await buildApplication({ format: "esm", bundle: true, external: ["@checkrein/core"] });

/** Runs the application with `member` renamed in the framework's modules, and not in the adapter's. */
function runWithRenamed(member, framework = "@langchain/langgraph") {
  const modules = bundle.split(/^(?=\/\/ \S+\.js$)/m);
  const pattern = new RegExp(`(?<![\\w$])${member}(?![\\w$])`, "g");
  const rename = (code) =>
    code.split("\n", 1)[0].includes(`${framework}/dist/`) ? code.replace(pattern, `${member}V2`) : code;
  const renamed = modules.map(rename).join("");
  expect(renamed.length).toBeGreaterThan(bundle.length);
  return runApplication(renamed, "esm", { isInstalled: true });
}

describe("a renamed private member", () => {
  it.each([
    "runTool",
    "lg_tool_call",
    "__pregel_checkpointer",
    "__pregel_scratchpad",
    "__pregel_send",
    "__pregel_task_id",
    "__pregel_call",
    "__pregel_resume_map",
    "__resume__",
    "currentTaskInput",
    "interruptCounter",
    "subgraphCounter",
    "callCounter",
    "nullResume",
    "consumeNullResume",
    "checkpoint_map",
    "langgraph_path",
  ])("%s is named in an error, and no call runs", async (member) => {
    expect(await runWithRenamed(member)).toEqual({ paid: [], error: expect.stringContaining(`${member}\``) });
  });

  it("_call is named in an error, and no call runs", async () => {
    expect(await runWithRenamed("_call", "@langchain/core")).toEqual({
      paid: [],
      error: expect.stringContaining("_call`"),
    });
  });

  it("__pregel_resuming has no effect: a late approval still does not run", async () => {
    expect(await runWithRenamed("__pregel_resuming")).toEqual({ paid: [10, 30] });
  });
});
