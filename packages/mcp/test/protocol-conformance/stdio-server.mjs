import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createConformanceServer } from "./server.mjs";

serveStdio(() => createConformanceServer());
