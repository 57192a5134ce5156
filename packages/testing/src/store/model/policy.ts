import { definePolicy, type Policy } from "@checkrein/core";
import { type ModelPolicy, TRANSITIONS } from "./types.ts";

export function compilePolicy({ agentMode, loops, tools, ...settings }: ModelPolicy): Policy {
  const agents = {
    clerk: { mode: agentMode, loops, declared_tools: tools },
    // Lets a rule read these facts even if none of the clerk's tools remembers them.
    other: { declared_tools: { look: { remember: { as: "seen", key: "args.id" } } } },
  };
  const workflows = { order: { initial: "open", transitions: TRANSITIONS } };
  // The round trip removes the keys whose value is `undefined`.
  return definePolicy(JSON.parse(JSON.stringify({ version: 1, ...settings, workflows, agents })));
}
