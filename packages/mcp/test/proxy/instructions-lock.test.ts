import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { createClient, createGovernance, FRONTS, INFO, REVISIONS, serveHttp } from "../helpers.ts";

const CURRENT = "Current instructions.";

describe.each(Object.keys(FRONTS).flatMap((front) => REVISIONS.map((revision) => [front, revision])))(
  "a single server over %s, on %s",
  (front, revision) => {
    it.each([
      [{ "": CURRENT }, CURRENT],
      [{ "": "Earlier instructions." }, undefined],
      [{ other: CURRENT }, undefined],
      [undefined, undefined],
    ])("whose lock has the instructions %j delivers %j", async (instructions, expected) => {
      const url = await serveHttp(() => new McpServer(INFO, { instructions: CURRENT }));
      const client = createClient(revision);
      const errors = [];
      await FRONTS[front](client, createGovernance({}).guard, {
        server: { url },
        lock: { tools: [], instructions },
        onError: ({ message }) => errors.push(message),
      });
      expect(client.getInstructions()).toBe(expected);
      expect(errors).toEqual(expected ? [] : [expect.stringContaining("checkrein mcp lock")]);
    });
  },
);
