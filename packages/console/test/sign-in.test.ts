import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { connectAdmin, connectGuard, connectKeys } from "@checkrein/client";
import { createKey, startGateway } from "@checkrein/gateway";
import { sqliteStore } from "@checkrein/store-sqlite";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { isBrowserMissing, launchBrowser } from "./browser.ts";
import { AGENT, createMonitoredPage, expectPolled, expectText, getButton, POLICY } from "./fixture.ts";
import { CLIENT, startIdentityProvider } from "./identity-provider.ts";
import { startTlsProxy } from "./tls-proxy.ts";

const CLI = fileURLToPath(new URL("../../cli/bin/checkrein.js", import.meta.url));
const MANAGER = { name: "Dana", groups: ["leads"], roles: ["finance"], tenants: ["acme"] };
const ACCOUNTS = {
  "u-1": MANAGER,
  "u-2": MANAGER,
  "u-globex": { ...MANAGER, tenants: "globex" },
  "u-no-tenant": { ...MANAGER, tenants: undefined },
  "u-staff": { name: "Operator", groups: ["operators"] },
};

/** Runs `checkrein serve` behind a TLS proxy, with an identity provider and a webhook that receives its links. */
async function deployGateway() {
  const directory = await mkdtemp(join(tmpdir(), "checkrein-sign-in-"));
  const policyFile = join(directory, "checkrein.yaml");
  await writeFile(policyFile, POLICY);
  const store = await sqliteStore(join(directory, "checkrein.db"));
  const issueKey = async (request) => (await createKey(store, { ...request, by: "test" })).key;
  const webhook = createServer().listen(0, "127.0.0.1");
  const [browser, proxy] = await Promise.all([launchBrowser(), startTlsProxy()]);
  const provider = await startIdentityProvider([proxy.origin], ACCOUNTS);
  const options = `--json --port 0 --public-url ${proxy.origin}
    --webhook http://127.0.0.1:${(webhook.address() as AddressInfo).port}
    --oidc-issuer ${provider.issuer} --oidc-client-id ${CLIENT.clientId}
    --oidc-admin-group operators --oidc-all-tenants-group operators --oidc-reviewer-group leads
    --oidc-roles-claim roles --oidc-tenants-claim tenants`;
  const server = spawn(process.execPath, [CLI, "serve", ...options.split(/\s+/)], {
    cwd: directory,
    env: { CHECKREIN_OIDC_CLIENT_SECRET: CLIENT.clientSecret, CHECKREIN_WEBHOOK_SECRET: "A".repeat(32) },
  });
  const { url } = JSON.parse(await once(server.stdout, "data").then(String));
  proxy.target = url;
  const guard = await connectGuard({ url, key: await issueKey({ kind: "agent", agents: [AGENT] }) });
  const connection = { url, key: await issueKey({ kind: "admin", name: "root" }) };

  return {
    provider,
    policyFile,
    store,
    issueKey,
    admin: connectAdmin(connection),
    keys: connectKeys(connection),
    async visit(path: string, expected?: RegExp) {
      const options = { ignoreHTTPSErrors: true, otherOrigin: provider.issuer, expected };
      const page = await createMonitoredPage(browser, proxy.origin, options);
      await page.goto(path);
      return page;
    },
    /** Returns the link of the call's notification. */
    async requestApproval(tool: string) {
      const notified = once(webhook, "request");
      const controller = new AbortController();
      const outcome = guard.run({ tool, args: {}, tenant: "acme" }, () => "sent", {
        signal: controller.signal,
      });
      onTestFinished(async () => {
        controller.abort();
        await outcome;
      });
      const [request, response] = await notified;
      const { link, approval } = (await json(request)).data;
      response.end();
      expect(link).toBe(`${proxy.origin}/approvals/${approval.id}`);
      return { link, id: approval.id, outcome };
    },
    async close() {
      await Promise.all([guard.close(), browser.close()]);
      server.kill();
      await once(server, "exit");
      for (const each of [proxy, provider, webhook, store]) await each.close();
      await rm(directory, { recursive: true });
    },
  };
}

const startSignIn = (page: Page) => getButton(page, "Continue with single sign-on").click();

async function signIn(page: Page, account: string) {
  await startSignIn(page);
  await page.getByLabel("Account").fill(account);
  await getButton(page, "Continue").click();
}

/** Sends a request from the page, with its cookies. */
const fetchJson = (page: Page, path: string, body?: object) =>
  page.evaluate(
    async ([path, body]) =>
      (await fetch(path, body && { method: "POST", body: JSON.stringify(body) })).json(),
    [path, body] as const,
  );

describe.skipIf(isBrowserMissing())("sign-in behind a TLS proxy", () => {
  let deployment: Awaited<ReturnType<typeof deployGateway>>;
  beforeAll(async () => {
    deployment = await deployGateway();
    return deployment.close;
  });

  test("while the provider is down, an approval's link opens with a key", async () => {
    const { visit, requestApproval, issueKey, provider } = deployment;
    const { link, outcome } = await requestApproval("send_email");
    const page = await visit(link, /503/);
    provider.isDown = true;
    await startSignIn(page);
    await expectText(page.getByRole("alert")).toContain("identity provider cannot be reached");
    provider.isDown = false;
    await page.getByLabel("Your key").fill(await issueKey({ kind: "reviewer", name: "lead" }));
    await getButton(page, "Sign in").click();
    await getButton(page, "Approve").click();
    expect((await outcome).verdict).toBe("allow");
    expect(await page.context().cookies()).toMatchObject([{ name: "__Host-checkrein", secure: true }]);
  });

  test("two people of one name return to an approval's link, and another tenant cannot open it", async () => {
    const { visit, requestApproval, admin } = deployment;
    const { link, id, outcome } = await requestApproval("bank.transfer");
    const outsider = await visit(link, /404/);
    await signIn(outsider, "u-globex");
    await expectText(outsider.getByRole("main")).toContain(`There is no approval ${id}`);

    for (const account of ["u-1", "u-2"]) {
      const page = await visit(link);
      await signIn(page, account);
      await getButton(page, "Approve").click();
      expect(page.url()).toBe(link);
    }
    expect((await outcome).verdict).toBe("allow");
    expect((await admin.events({ type: "admin" })).at(-1)).toMatchObject({
      action: "sign_in",
      by: "Dana",
      data: { subject: "u-2", kind: "reviewer", roles: ["finance"], tenants: ["acme"] },
    });
  });

  test("a person counts once with a session and a key, and revoking their sessions revokes their approval", async () => {
    const { visit, requestApproval, admin, keys } = deployment;
    const { link, id } = await requestApproval("bank.transfer");
    const page = await visit(link, /40[19]/);
    await signIn(page, "u-1");
    await getButton(page, "Approve").click();
    await expectPolled(async () => (await admin.approval(id)).answers).toHaveLength(1);

    await keys.revokeSessions("u-1", { by: "test" });
    expect(await admin.approval(id)).toMatchObject({ status: "pending", answers: [] });
    await page.reload();
    // The provider still has its own session.
    await startSignIn(page);
    await getButton(page, "Approve").click();
    await expectPolled(async () => (await admin.approval(id)).answers).toHaveLength(1);

    const { key } = await keys.create({
      kind: "reviewer",
      name: "laptop",
      subject: "u-1",
      roles: ["finance"],
    });
    await fetchJson(page, "/v1/session", { key });
    expect((await fetchJson(page, `/v1/approvals/${id}/approve`, {})).error.code).toBe("conflict");
  });

  test("a cancelled sign-in and an account without a tenant get an error, and no session", async () => {
    const page = await deployment.visit("/events?verdict=block", /40[13]/);
    await signIn(page, "");
    await expectText(page.getByRole("alert")).toContain("access_denied");
    await signIn(page, "u-no-tenant");
    await expectText(page.getByRole("alert")).toContain("it has no tenant");
    expect(page.url()).toMatch(/\/events\?verdict=block$/);
    expect(await fetchJson(page, "/v1/session")).toEqual({ oidc: true });
  });

  test("a code is accepted only with the state, nonce and PKCE challenge of this browser's attempt", async () => {
    const page = await deployment.visit("/", /401/);
    async function authorize(changes: Record<string, string>) {
      const url = new URL((await fetchJson(page, "/v1/oidc/start", {})).url);
      for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
      await page.goto(url.href);
    }
    await authorize({ state: "another" });
    await page.getByLabel("Account").fill("u-staff");
    await getButton(page, "Continue").click();
    await expectText(page.getByRole("alert")).toContain("not started in this browser");
    for (const name of ["nonce", "code_challenge"]) {
      await authorize({ [name]: "A".repeat(43) });
      await expectText(page.getByRole("alert")).toContain("did not confirm");
    }
    await authorize({});
    await page.getByRole("link", { name: "Keys" }).waitFor();
    const principal = {
      id: "oidc",
      name: "Operator",
      subject: "u-staff",
      kind: "admin",
      agents: [],
      roles: [],
    };
    expect(await fetchJson(page, "/v1/me")).toEqual(principal);

    // A gateway with other settings must not keep the access that these granted.
    const { policyFile, store, provider } = deployment;
    const oidc = { issuer: provider.issuer, ...CLIENT, viewerGroups: ["operators"], tenantsClaim: "tenants" };
    const restarted = await startGateway({ policyFile, store, oidc, port: 0 });
    onTestFinished(restarted.close);
    const { value } = (await page.context().cookies()).find(({ name }) => name === "__Host-checkrein");
    expect(
      (await fetch(`${restarted.url}/v1/me`, { headers: { cookie: `checkrein=${value}` } })).status,
    ).toBe(401);
  });
});
