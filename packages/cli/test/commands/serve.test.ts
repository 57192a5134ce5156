import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { expect, it, onTestFinished } from "vitest";
import { createTempDirectory, runCli } from "../helpers/cli.ts";
import { startInBackground, startServer } from "../helpers/server.ts";
import { expectUsageError, openShop } from "../helpers/shop.ts";

function signIn(link: string) {
  const { origin, hash } = new URL(link);
  const body = JSON.stringify({ token: hash.replace("#token=", "") });
  return fetch(`${origin}/v1/session`, {
    method: "POST",
    headers: { origin, "content-type": "application/json" },
    body,
  });
}

it("serves the console, with links that sign in, and stops cleanly", async () => {
  const shop = await openShop();
  const { child, printed, ended } = startInBackground(["serve", "--port", "0"], { cwd: shop.cwd });
  const [link, url] = await printed(/(http:\/\/127\.0\.0\.1:\d+)\/sign-in#token=\S+(?=\n)/);
  expect(await (await fetch(link)).text()).toMatch(/<!doctype html>/i);
  expect((await signIn(link)).status).toBe(200);
  const another = await runCli(["keys", "link", "--public-url", url], { cwd: shop.cwd });
  expect((await signIn(another.stdout.trim())).status).toBe(200);
  expectUsageError(await shop.run("serve", "--port", new URL(url).port), "cannot listen");

  child.kill("SIGINT");
  expect((await ended).code).toBe(0);
  // SQLite removes its log only when the store is closed.
  expect(readdirSync(shop.cwd).filter((name) => name.startsWith("checkrein.db"))).toEqual(["checkrein.db"]);
});

it("prunes on a schedule", async () => {
  const shop = await openShop();
  expectUsageError(await shop.run("serve", "--prune-every", "1h"), "--prune-older-than");
  const args = ["serve", "--port", "0", "--prune-older-than", "90d"];
  const { child, printed, ended } = startInBackground(args, { cwd: shop.cwd, env: shop.env });
  await printed(/listening/);
  child.kill("SIGINT");
  expect((await ended).code).toBe(0);
  expect((await shop.run("events", "--json")).stdout).toMatch(/"action": ?"pruned"/);
});

it("notifies a webhook of a pending approval", async () => {
  const receiver = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void receiver.close());
  await once(receiver, "listening");
  const shop = await openShop();
  const webhook = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/held`;
  expectUsageError(await shop.run("serve", "--port", "0", "--webhook", webhook), "CHECKREIN_WEBHOOK_SECRET");

  const waiting = shop.call("refund", { amount: 300 });
  const { id } = await shop.waitForApproval();
  const arriving = once(receiver, "request");
  await startServer(["--webhook", webhook], {
    cwd: shop.cwd,
    env: { ...shop.env, CHECKREIN_WEBHOOK_SECRET: "A".repeat(32) },
  });
  const [request, response] = await arriving;
  expect(await json(request)).toMatchObject({ data: { approval: { id } } });
  response.end();
  await shop.admin.reject(id, { by: "test" });
  await waiting;
});

it("notifies Slack, Teams, a mail server and the targets in a file", async () => {
  const heard: Record<string, string> = {};
  const receiver = createServer(async (request, response) => {
    heard[request.url ?? ""] = await text(request);
    response.end();
  }).listen(0, "127.0.0.1");
  const mailServer = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      heard[envelope.rcptTo.map(({ address }) => address).join()] = await text(stream);
      done();
    },
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void [receiver.close(), mailServer.close()]);
  await Promise.all([once(receiver, "listening"), once(mailServer, "listening")]);
  const [http, smtp] = [receiver, mailServer].map(
    (each) => `127.0.0.1:${(each.address() as AddressInfo).port}`,
  );

  const shop = await openShop();
  const targets = [
    { type: "slack", url: `http://${http}/listed` },
    { type: "slack", url: `http://${http}/others`, agents: ["another"] },
  ];
  writeFileSync(join(shop.cwd, "notify.json"), JSON.stringify(targets));
  const options = `--slack http://${http}/slack --notify notify.json --smtp smtp://${smtp} --email-from rein@acme.test --email-to dana@acme.test --email-to lee@acme.test`;
  const env = { ...shop.env, CHECKREIN_TEAMS_URL: `http://${http}/teams` };
  const { url } = await startServer(options.split(" "), { cwd: shop.cwd, env });
  const waiting = shop.call("refund", { amount: 300 });
  const { id } = await shop.waitForApproval();
  await expect
    .poll(() => heard, { timeout: 30_000 })
    .toEqual({
      "/slack": expect.stringContaining(`"type":"link","url":"${url}/approvals/${id}"`),
      "/listed": expect.stringContaining("rich_text"),
      "/teams": expect.stringContaining("AdaptiveCard"),
      "dana@acme.test,lee@acme.test": expect.stringContaining("From: rein@acme.test"),
    });
  await shop.admin.reject(id, { by: "test" });
  await waiting;
});

it.each([
  ["--slack hooks.slack.test/secret", "slack target"],
  ["--smtp smtp://127.0.0.1", "--email-to"],
  ["--notify missing.json", "missing.json"],
])("does not start with %s", async (options, message) => {
  const shop = await openShop();
  expectUsageError(await shop.run("serve", "--port", "0", ...options.split(" ")), message);
});

it("limits a key to its kind's permissions, and follows the log across a restart", async () => {
  const shop = await openShop();
  const key = await shop.runExpectingSuccess("keys", "create", "--kind", "viewer", "--name", "lee");
  const first = await startServer([], shop);
  const viewer = { env: { CHECKREIN_URL: first.url, CHECKREIN_KEY: key } };
  expectUsageError(await runCli(["kill", "--all"], viewer), /reviewer/);
  const follower = startInBackground(["events", "--follow"], viewer);
  await follower.printed(/create_key/);

  first.child.kill("SIGTERM");
  expect((await first.ended).code).toBe(0);
  await follower.printed(/Retrying/);
  expect(await runCli(["stats"], viewer)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("ECONNREFUSED"),
  });
  await shop.call("look_up");
  await startServer(["--port", new URL(first.url).port], shop);
  await follower.printed(/after .* look_up/);
});

it("creates no store when there is no policy", async () => {
  const cwd = createTempDirectory();
  expectUsageError(await runCli(["serve", "--port", "0"], { cwd }), "checkrein.yaml: There is no such file");
  expect(readdirSync(cwd)).toEqual([]);
});
