// Runs the official conformance runner against a server, and then against the proxy in front of that server.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { expect, it, onTestFinished } from "vitest";
import { proxyHttp } from "../../src/proxy/index.ts";
import { createGovernance, REVISIONS, serveFetch } from "../helpers.ts";
import { createConformanceServer } from "./server.mjs";

const RUNNER = createRequire(import.meta.url).resolve("@modelcontextprotocol/conformance/dist/index.js");
const STDIO_SERVER = fileURLToPath(new URL("stdio-server.mjs", import.meta.url));

/** Serves the 2025 revisions with sessions, and 2026-07-28 without. */
function serveConformanceServer() {
  const stateless = createMcpHandler(() => createConformanceServer(stateless.notify));
  onTestFinished(() => stateless.close());
  const sessions = new Map();
  async function openSession() {
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await createConformanceServer().connect(transport);
    return transport;
  }
  return serveFetch(async (request) => {
    const rejection = hostHeaderValidationResponse(request, localhostAllowedHostnames());
    if (rejection) return rejection;
    if (!(await isLegacyRequest(request))) return stateless.fetch(request);
    const transport = sessions.get(request.headers.get("mcp-session-id")) ?? (await openSession());
    return transport.handleRequest(request);
  });
}

/** Returns one line for each check: its status, its scenario, its id and any error. */
async function runChecks(url, revision) {
  const outputDirectory = mkdtempSync(join(tmpdir(), "checkrein-conformance-"));
  onTestFinished(() => rmSync(outputDirectory, { recursive: true }));
  const args = [RUNNER, "server", "--url", url, "--requirements", revision, "--output-dir", outputDirectory];
  // A failed check sets the exit code, and is reported from its file.
  const stderr = await new Promise((resolve) =>
    execFile(process.execPath, args, (...output) => resolve(output[2])),
  );
  const scenarios = readdirSync(outputDirectory).sort();
  expect(scenarios, stderr).not.toEqual([]);
  return scenarios.flatMap((directory) => {
    const scenario = directory.replace(/-\d{4}-\d\d-\d\dT.*/, "");
    return JSON.parse(readFileSync(join(outputDirectory, directory, "checks.json"), "utf8"))
      .filter(({ status }) => status !== "INFO")
      .map(({ status, id, errorMessage }) =>
        [status, scenario, id, status === "FAILURE" ? errorMessage : ""].join(" ").trim(),
      );
  });
}

it.each(REVISIONS)("the proxy changes the outcome of no check for %s", async (revision) => {
  const url = await serveConformanceServer();
  const expected = await runChecks(url.href, revision);
  expect.soft(expected.filter((line) => line.startsWith("FAILURE"))).toEqual([]);
  expect(expected.filter((line) => line.startsWith("SUCCESS")).length).toBeGreaterThan(60);

  for (const server of [{ url }, { command: process.execPath, args: [STDIO_SERVER] }]) {
    // The runner repeats calls on purpose, which the loop guardrails would block.
    const agent = { loops: { repeats: 0, no_progress: 0, failures: 0, calls_per_turn: 0 } };
    const { guard } = createGovernance({ "*": { redact: ["card_number"] } }, { agent });
    const proxy = await proxyHttp(guard, { server, port: 0, trust: "trusted", onError() {} });
    onTestFinished(proxy.close);
    expect.soft(await runChecks(proxy.url, revision), JSON.stringify(server)).toEqual(expected);
  }
});
