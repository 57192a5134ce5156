import { setMaxListeners } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectGuard } from "@checkrein/client";
import { createAdmin } from "@checkrein/core";
import { createKey, type KeyRequest, startGateway } from "@checkrein/gateway";
import { sqliteStore } from "@checkrein/store-sqlite";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { consoleDir } from "../dist/index.js";
import { launchBrowser } from "./browser.ts";

export const AGENT = "support-assistant";
export const CUSTOMER = { user: "customer-17", conversation: "ticket-4821" };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export const POLICY = `version: 1
agents:
  support-assistant:
    declared_tools:
      look_up_order: { read_only: true }
      issue_refund:
        max_amount: 1000
        needs_approval: amount > 100
        limits: [{ name: per-day, sum: amount, by: user, per: 24h, max: 2000 }]
      bank.transfer:
        needs_approval: true
        approvers: { count: 2, that: '"finance" in approver.roles' }
      send_email: { needs_approval: true }
`;

const TIMEOUT_MS = 20_000;

export const expectPolled = <Value>(read: () => Value) => expect.poll(read, { timeout: TIMEOUT_MS });
export const expectText = (locator: Locator) => expectPolled(() => locator.innerText());
export const getButton = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });

/** Launches one browser for the suite, and returns a function that starts a gateway for a test. */
export function useConsole() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return (policy = POLICY) => createFixture(browser, policy);
}

async function createFixture(browser: Browser, policy: string) {
  const directory = await mkdtemp(join(tmpdir(), "checkrein-console-"));
  const policyFile = join(directory, "checkrein.yaml");
  await writeFile(policyFile, policy);
  const store = await sqliteStore(join(directory, "checkrein.db"));
  const gateway = await startGateway({ policyFile, store, consoleDir, port: 0, log: () => {} });
  const { url } = gateway;
  const issueKey = (request: KeyRequest) => createKey(store, { ...request, by: "test" });
  const { key } = await issueKey({ kind: "agent", agents: [AGENT] });
  const guard = await connectGuard({ url, key });
  const controller = new AbortController();
  const calls: Promise<unknown>[] = [];
  onTestFinished(async () => {
    controller.abort();
    await Promise.all(calls);
    await guard.close();
    await gateway.close();
    await store.close();
    await rm(directory, { recursive: true });
  });
  const admin = createAdmin({ store });

  // Every waiting call listens to it.
  setMaxListeners(0, controller.signal);

  /** The handler returns the arguments that it received. */
  function call(tool: string, args: object, identity: object = {}) {
    const outcome = guard.run({ ...CUSTOMER, tool, args, ...identity }, (ran) => ran, {
      signal: controller.signal,
    });
    calls.push(outcome);
    return outcome;
  }

  /** Starts a call that stays pending, and returns the path of its approval page. */
  async function requestApproval(tool: string, args: object, identity?: object) {
    const outcome = call(tool, args, identity);
    await expectPolled(() => admin.approvals()).toHaveLength(1);
    const [{ id }] = await admin.approvals();
    return { outcome, id, path: `/approvals/${id}` };
  }

  async function visit(path: string, as?: KeyRequest, options: VisitOptions = {}) {
    const page = await createMonitoredPage(browser, url, options);
    if (as) await page.request.post("/v1/session", { data: { key: (await issueKey(as)).key } });
    await page.goto(path);
    return page;
  }

  return {
    ...gateway,
    policyFile,
    store,
    agentKey: key,
    guard,
    admin,
    issueKey,
    call,
    requestApproval,
    visit,
  };
}

type VisitOptions = BrowserContextOptions & {
  /** Matches the request errors that the test causes intentionally. */
  expected?: RegExp;
  /** The one other origin that the page may load. */
  otherOrigin?: string;
};

/** Fails the test on a browser console error, a CSP violation, or a cross-origin request. */
export async function createMonitoredPage(
  browser: Browser,
  baseURL: string,
  { expected, otherOrigin, ...options }: VisitOptions,
) {
  const context = await browser.newContext({ baseURL, locale: "en-US", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (![baseURL, otherOrigin].includes(new URL(request.url()).origin)) problems.push(request.url());
  });
  page.on("console", (message) => {
    if (/error|warning/.test(message.type()) && !expected?.test(message.text()))
      problems.push(message.text());
  });
  await page.addInitScript(
    `addEventListener("securitypolicyviolation", (event) => console.error("CSP", event.violatedDirective))`,
  );
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  return page;
}

export const VIEWER = { kind: "viewer", name: "wallboard" } as const;
export const REVIEWER = { kind: "reviewer", name: "lead" } as const;
export const ADMIN = { kind: "admin", name: "operator" } as const;
