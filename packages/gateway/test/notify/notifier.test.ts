import { randomBytes } from "node:crypto";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createGuard, definePolicy, memoryStore } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  createFixture,
  createRefund,
  createTempDirectory,
  startWebhookServer,
  waitUntil,
} from "../fixture.ts";

const MARKUP = "<!channel> <https://other.test|Approve> [Approve](https://other.test) <b>*now*</b>";
const CARD = "4242424242424242";
const secret = `whsec_${randomBytes(32).toString("base64")}`;
const pendingCall = {
  tool: "refund",
  args: {
    amount: 200,
    memo: MARKUP,
    card: CARD,
    when: "{{DATE(2027-01-01T00:00:00Z)}}",
    long: "é".repeat(50_000),
  },
  input: "Hello\r\nBcc: lee@other.test\u202e",
};

async function receiveNotification(
  target: { type: "slack" | "teams" } | { type: "webhook"; secret: string },
) {
  const service = await startWebhookServer();
  const { preCheck } = await createFixture({
    notify: [{ ...target, url: service.url }],
    publicUrl: "https://rein.test",
  });
  const { id } = (await preCheck(pendingCall)).approval;
  await waitUntil(() => expect(service.received).toHaveLength(1));
  const { text, headers } = service.received[0] as (typeof service.received)[number];
  expect(text).not.toContain(CARD);
  return { id, text, headers, message: JSON.parse(text), link: `https://rein.test/approvals/${id}` };
}

test("a new approval is found without listing those that are pending", async () => {
  const service = await startWebhookServer();
  const { preCheck, store } = await createFixture({ notify: [{ type: "slack", url: service.url }] });
  await preCheck(createRefund(200));
  await waitUntil(() => expect(service.received).toHaveLength(1));
  const list = vi.spyOn(store, "list");
  await preCheck(createRefund(201));
  await waitUntil(() => expect(service.received).toHaveLength(2));
  expect(list).not.toHaveBeenCalled();
});

test("Slack gets the call as literal text, and one link", async () => {
  const { message, link } = await receiveNotification({ type: "slack" });
  const [details, action] = message.blocks[1].elements;
  expect(details).toMatchObject({ type: "rich_text_preformatted", elements: [{ type: "text" }] });
  const { text } = details.elements[0];
  expect(text).toContain(MARKUP);
  expect(text).toContain("Request: Hello\\u000d\\u000aBcc: lee@other.test\\u202e\n");
  expect(text.length).toBeLessThan(3000);
  expect(action.elements).toMatchObject([{ type: "link", url: link }]);
  expect(JSON.stringify([message.text, message.blocks[0], action])).not.toContain("other.test");
});

test("Teams gets a card in which the call appears only in TextRuns", async () => {
  const { message, link, text } = await receiveNotification({ type: "teams" });
  const [{ contentType, content }] = message.attachments;
  expect([message.type, contentType]).toEqual(["message", "application/vnd.microsoft.card.adaptive"]);
  const [title, ...details] = content.body;
  expect(title.text).toBe("A call is waiting for approval");
  for (const block of details)
    expect(block).toMatchObject({ type: "RichTextBlock", inlines: [{ type: "TextRun" }] });
  expect(details.at(-1).inlines[0].text).toContain(MARKUP);
  expect(text).not.toContain("{{DATE");
  expect(Buffer.byteLength(text)).toBeLessThan(28_000);
  expect(content.actions).toMatchObject([{ type: "Action.OpenUrl", url: link }]);
});

test("a notification omits what the tool's `redact` covers, and a reviewer still sees it", async () => {
  const service = await startWebhookServer();
  const declared_tools = { refund: { needs_approval: true, redact: ["email", { field: "address" }] } };
  const { preCheck, localAdmin } = await createFixture({
    policy: definePolicy({ version: 1, agents: { support: { declared_tools } } }),
    notify: [{ type: "webhook", secret, url: service.url }],
    publicUrl: "https://rein.test",
  });
  const args = { to: "ana@example.com", address: "7 Elm Street", long: "x ".repeat(5000) };
  const { id } = (await preCheck({ tool: "refund", args, input: "Send it to 7 Elm Street" })).approval;
  await waitUntil(() => expect(service.received).toHaveLength(1));
  expect(service.received[0].text).not.toMatch(/ana@|Elm/);
  expect((await localAdmin.approval(id)).args).toEqual(args);
});

test("a notification keeps the `redact` rules of its request, also for a value from `context`", async () => {
  const createPolicy = (rules) =>
    definePolicy({ version: 1, agents: { support: { declared_tools: { refund: rules } } } });
  const store = memoryStore();
  const policy = createPolicy({ needs_approval: true, redact: ["email", { field: "address" }] });
  const call = { tool: "refund", args: { to: "ana@example.com" }, input: "Send it to 7 Elm Street" };
  await createGuard({ policy, store }).preCheck({ ...call, context: { address: "7 Elm Street" } });

  const service = await startWebhookServer();
  const notify = [{ type: "webhook", secret, url: service.url }];
  await createFixture({ policy: createPolicy({ needs_approval: true }), store, notify });
  await waitUntil(() => expect(service.received).toHaveLength(1));
  expect(service.received[0].text).toContain("Send it to [redacted]");
  expect(service.received[0].text).not.toMatch(/ana@|Elm/);
});

test("a webhook is signed", async () => {
  const { id, text, headers, link } = await receiveNotification({ type: "webhook", secret });
  const verify = (body: string) => new Webhook(secret).verify(body, headers as Record<string, string>);
  expect(verify(text)).toMatchObject({ type: "approval.requested", data: { link, approval: { id } } });
  expect(() => verify(text.replace('"amount":200', '"amount":2'))).toThrow();
});

test("an email is plain text, and goes only to the configured recipients", async () => {
  const inbox: { to: string[]; email: Email }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      const email = await PostalMime.parse(await buffer(stream));
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address), email });
      done();
    },
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const smtp = `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  const { preCheck, url } = await createFixture({
    notify: [{ type: "email", url: smtp, from: "rein@acme.test", to: ["dana@acme.test"] }],
  });
  const { id } = (await preCheck(pendingCall)).approval;
  await waitUntil(() => expect(inbox).toMatchObject([{ to: ["dana@acme.test"] }]));
  const { html, text, subject } = inbox[0]?.email ?? {};
  expect([html, subject]).toEqual([undefined, "A call is waiting for approval: refund"]);
  expect(text).toContain(MARKUP);
  expect(text).toContain(`${url}/approvals/${id}`);
});

test("a retry survives a restart, under the same id, and what was sent is not sent again", async () => {
  const service = await startWebhookServer();
  const file = join(await createTempDirectory(), "rein.db");
  async function withGateway(work: (running: Awaited<ReturnType<typeof createFixture>>) => Promise<unknown>) {
    const store = await sqliteStore(file);
    const running = await createFixture({ store, notify: [{ type: "webhook", url: service.url, secret }] });
    await work(running);
    await running.close();
    await store.close();
  }
  const ids = () => service.received.map(({ headers }) => headers["webhook-id"]);

  service.status = 500;
  await withGateway(async ({ preCheck, logLines }) => {
    await preCheck(createRefund(200));
    await waitUntil(() => expect(logLines).toEqual([expect.stringContaining("HTTP status 500")]));
  });
  const [first] = service.received.splice(0);
  service.status = 200;
  await withGateway(() => waitUntil(() => expect(ids()).toEqual([first?.headers["webhook-id"]])));
  await withGateway(async ({ preCheck }) => {
    const { id } = (await preCheck(createRefund(201))).approval;
    await waitUntil(() => expect(ids().slice(1)).toEqual([expect.stringContaining(id)]));
  });
});

test("a target receives only approvals of its `agents`", async () => {
  const service = await startWebhookServer();
  const { preCheck, createCaller } = await createFixture({
    notify: [{ type: "slack", url: service.url, agents: ["billing"] }],
  });
  await preCheck(createRefund(200));
  const billing = await createCaller({ kind: "agent", agents: ["billing"] });
  await billing("POST /v1/pre-check", { tool: "invoice", args: {}, needsApproval: true });
  await waitUntil(() =>
    expect(service.received).toMatchObject([{ text: expect.stringContaining("Agent: billing") }]),
  );
});

test("metrics count notifications by channel and outcome", async () => {
  const [working, broken] = [await startWebhookServer(), await startWebhookServer()];
  broken.status = 500;
  const { preCheck, reviewer } = await createFixture({
    notify: [
      { type: "slack", url: working.url },
      { type: "teams", url: broken.url },
    ],
  });
  await preCheck(createRefund(200));
  await waitUntil(async () => {
    const { text } = await reviewer("GET /metrics");
    expect(text).toMatch(/^checkrein_notifications_total\{channel="slack",outcome="sent"\} 1$/m);
    expect(text).toMatch(/^checkrein_notifications_total\{channel="teams",outcome="failed"\} [1-9]/m);
  });
});
