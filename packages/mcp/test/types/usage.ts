// Both versions of the SDK are taken without a cast, and come back as what they were.
import { Client } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { Server as ServerV1 } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createMcpHandler, McpServer, Server } from "@modelcontextprotocol/server";
import { type Guard, governClient, governServer } from "../../src/index.ts";

declare const guard: Guard;
const info = { name: "shop", version: "1" };

governClient(new Client(info), guard, { trust: "limited" }) satisfies Client;
governClient(new ClientV1(info), guard, { identity: { user: "ana" } }) satisfies ClientV1;
governServer(new Server(info), guard) satisfies Server;
governServer(new ServerV1(info), guard) satisfies ServerV1;
governServer(new McpServerV1(info), guard) satisfies McpServerV1;
createMcpHandler(() =>
  governServer(new McpServer(info), guard, { identity: ({ authInfo }) => ({ user: authInfo?.clientId }) }),
);
