import { formatResult } from "@checkrein/core/adapter";
import { describeAdapter } from "@checkrein/testing/adapter";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer } from "@modelcontextprotocol/server";
import { governClient, governServer, SetupError } from "../src/index.ts";
import { createClient, createTextResult, DEPLOYMENTS, EVERY_DEPLOYMENT, getText, INFO } from "./helpers.ts";

const NO_AGENT = "MCP carries single calls: the agent, its run and its history belong to the client's host";
const UNSUPPORTED = {
  ...Object.fromEntries(
    [
      "ending the run",
      "unknown tool loops",
      "batches",
      "follow-up messages",
      "sub-agents",
      "sub-agent pause",
      "earlier messages",
      "summarization",
      "result clearing",
      "provider tools",
      "context user",
    ].map((capability) => [capability, NO_AGENT]),
  ),
  "unread defaults": "a server may treat an explicit default differently from an omitted argument",
  "final cancellation":
    "a client cancels at its timeout and retries, so the approval stays; see revisions.test.ts",
  pause: "a client answers a form within its call, and cannot name a reviewer; see approvals.test.ts",
};
const UNSUPPORTED_BY_PROXY = {
  "enclosing turn": "a proxy's client is in another process; its identity is an option",
  "governing twice": "a proxy takes one guard, and wraps no object that could be governed again",
  "two guards": "a proxy takes one guard, and wraps no object that could be governed again",
};

function createServer(Server, tools) {
  const server = new Server(INFO);
  for (const { name, description, schema, handler } of tools) {
    server.registerTool(name, { description, inputSchema: schema }, async (args) =>
      createTextResult(formatResult(await handler(args))),
    );
  }
  return server;
}

/** The guards that govern the endpoint in addition to the scenario's first. */
function listExtraGuards({ guard, governTwice, secondGuard }) {
  return [governTwice && guard, secondGuard].filter(Boolean);
}

/** One connection is one turn. A server's tools are unknown until it lists them, so that is part of set-up. */
async function runScenario({ steps, identity }, client, connect, callTool) {
  const errors = [];
  await connect({ identity, onError: (error) => errors.push(error) });
  await client.listTools();
  const setupError = errors.find((error) => error instanceof SetupError);
  if (setupError) throw setupError;
  const toolResults = [];
  for (const step of steps) {
    const results = await Promise.all(
      step.map(({ tool, args }) => callTool({ name: tool, arguments: args })),
    );
    toolResults.push(...results.map((result) => [getText(result)]));
  }
  await client.close();
  return { toolResults, finished: true };
}

for (const [deployment, revision] of EVERY_DEPLOYMENT) {
  describeAdapter({
    name: `${deployment}, on ${revision},`,
    without: { ...UNSUPPORTED, ...(deployment.includes("proxy") && UNSUPPORTED_BY_PROXY) },
    run(scenario) {
      const { guard, tools, signal } = scenario;
      const client = createClient(revision);
      function connect(options) {
        const governAgain = (endpoint, govern) =>
          listExtraGuards(scenario).reduce((governed, extra) => govern(governed, extra, options), endpoint);
        const isAroundServer = deployment === "around a server";
        if (deployment === "around a client") governAgain(client, governClient);
        const factory = () =>
          governAgain(createServer(McpServer, tools), isAroundServer ? governServer : (same) => same);
        return DEPLOYMENTS[deployment](client, factory, guard, options);
      }
      return runScenario(scenario, client, connect, (params) => client.callTool(params, { signal }));
    },
  });
}

for (const side of ["server", "client"]) {
  describeAdapter({
    name: `around a ${side} of SDK 1`,
    without: UNSUPPORTED,
    run(scenario) {
      const { guard, tools, signal } = scenario;
      const [client, server] = [new ClientV1(INFO), createServer(McpServerV1, tools)];
      async function connect(options) {
        for (const each of [guard, ...listExtraGuards(scenario)]) {
          if (side === "server") governServer(server, each, options);
          else governClient(client, each, options);
        }
        const [clientTransport, serverTransport] = InMemoryTransport.createLinkedPair();
        await server.connect(serverTransport);
        await client.connect(clientTransport);
      }
      return runScenario(scenario, client, connect, (params) =>
        client.callTool(params, undefined, { signal }),
      );
    },
  });
}
