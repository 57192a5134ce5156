import { createRelay } from "@checkrein/autogen";
import { CUSTOMER, demonstrate } from "example-support/demo";
import { runTeam } from "./team.ts";

await demonstrate((shop, guard) => {
  const relay = guard && createRelay(guard, CUSTOMER);

  return async (request) => {
    let reply = "";
    for (const message of runTeam(shop, request)) {
      const { type, content } = relay ? await relay(message) : message; // The only line that governance adds.
      if (type === "ToolCallSummaryMessage") reply = String(content);
    }
    return reply;
  };
});

console.log("\nThe relay withheld two results, but the team had acted. To stop a call, use `checkrein mcp`.");
