import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createAdmin, definePolicy, memoryStore, type Store } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import { onTestFinished, vi } from "vitest";
import { createKey, type GatewayOptions, type KeyRequest, startGateway } from "../src/index.ts";

export const policy = definePolicy({
  version: 1,
  grants: [{ allow_tools: ["*"] }],
  agents: {
    support: {
      declared_tools: {
        look_up: { read_only: true, redact: ["email"] },
        refund: {
          max_amount: 1000,
          needs_approval: "amount > 100",
          approvers: { that: '"finance" in approver.roles' },
          limits: [{ name: "total", sum: "amount", max: 500 }],
        },
      },
    },
    billing: { declared_tools: { "*": {} } },
  },
});

export const createRefund = (amount: unknown, fields = {}) => ({
  tool: "refund",
  args: { amount },
  ...fields,
});
export const LOOK_UP_CALL = { tool: "look_up", args: {} };

export const waitUntil = <Value>(condition: () => Value | Promise<Value>) =>
  vi.waitFor(condition, { timeout: 30_000, interval: 25 });

/** Uses `node:http` because `fetch` cannot set Host. `route` is a method and a path, such as `GET /health`. */
export function sendRequest(url: string, route: string, headers: OutgoingHttpHeaders = {}, body?: unknown) {
  const [method, path] = route.split(" ");
  // biome-ignore lint/suspicious/noExplicitAny: tests inspect arbitrary response bodies
  return new Promise<{ status: number; headers: IncomingHttpHeaders; text: string; body: any }>(
    (resolve, reject) => {
      const outgoing = request(url, { method, path, headers }, async (response) => {
        const { statusCode: status = 0, headers } = response;
        const raw = await text(response);
        const isJson = headers["content-type"]?.startsWith("application/json;");
        resolve({ status, headers, text: raw, body: isJson ? JSON.parse(raw) : undefined });
      });
      outgoing.on("error", reject);
      outgoing.end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    },
  );
}

export async function createFixture(options: Partial<GatewayOptions> = {}) {
  const { store = memoryStore() } = options;
  const logLines: string[] = [];
  const source = options.policyFile ? {} : { policy };
  const gateway = await startGateway({
    ...source,
    port: 0,
    log: (line) => logLines.push(line),
    ...options,
    store,
  });
  onTestFinished(gateway.close);

  const withKey = (key: string) => (route: string, body?: unknown) =>
    sendRequest(gateway.url, route, { authorization: `Bearer ${key}` }, body);
  async function createCaller(keyRequest: KeyRequest) {
    const created = await createKey(store, { ...keyRequest, by: "test" });
    return Object.assign(withKey(created.key), created);
  }
  const agent = await createCaller({ kind: "agent", agents: ["support"] });
  return {
    ...gateway,
    store,
    logLines,
    withKey,
    createCaller,
    agent,
    localAdmin: createAdmin({ store }),
    preCheck: async (body: unknown) => (await agent("POST /v1/pre-check", body)).body,
    reviewer: await createCaller({ kind: "reviewer", name: "dana", roles: ["finance"] }),
  };
}

export async function createSqliteFixture() {
  const store = await sqliteStore(join(await createTempDirectory(), "rein.db"));
  onTestFinished(() => store.close());
  return createFixture({ store });
}

export async function createTempDirectory(): Promise<string> {
  const directory = await mkdtemp(join(tmpdir(), "checkrein-gateway-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

/** Starts a loopback HTTP server that records its requests. */
export async function startWebhookServer() {
  const service = { url: "", status: 200, received: [] as { headers: IncomingHttpHeaders; text: string }[] };
  const server = createServer(async (incoming, response) => {
    const { status } = service;
    service.received.push({ headers: incoming.headers, text: await text(incoming) });
    response.writeHead(status).end();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  service.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`;
  return service;
}

/** Returns a store that can suspend transactions that record events, or fail all transactions. */
export function createFaultyStore() {
  const store: Store = memoryStore();
  const transact = store.transact.bind(store);
  const control = {
    store,
    commitBarrier: undefined as Promise<void> | undefined,
    suspendedCount: 0,
    isDown: false,
  };
  store.transact = async (decide, now) => {
    if (control.isDown) throw new Error("connection to db.internal refused");
    let recorded = false;
    const result = await transact((tx) => {
      const record = vi.spyOn(tx, "record");
      const result = decide(tx);
      recorded = record.mock.calls.length > 0;
      return result;
    }, now);
    if (recorded && control.commitBarrier) {
      control.suspendedCount++;
      await control.commitBarrier;
    }
    return result;
  };
  return control;
}

/** Returns a function that resumes the suspended transactions. */
export function suspendCommits(control: ReturnType<typeof createFaultyStore>): () => void {
  let resumeCommits = () => {};
  control.commitBarrier = new Promise((resolve) => {
    resumeCommits = resolve;
  });
  return resumeCommits;
}
