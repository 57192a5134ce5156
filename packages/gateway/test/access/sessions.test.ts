import { describe, expect, test, vi } from "vitest";
import { createSignInLink, revokeKey } from "../../src/index.ts";
import { createFixture, sendRequest } from "../fixture.ts";

describe("sessions", () => {
  const readToken = (link: string | undefined) => ({ token: link?.split("#token=")[1] });
  const readCookie = ({ headers }: Awaited<ReturnType<typeof sendRequest>>) =>
    headers["set-cookie"]?.[0]?.split(";")[0];

  test("the startup link signs an admin in once, and is not created if an admin key exists", async () => {
    const { url, signInLink, store, createCaller } = await createFixture();
    const signedIn = await sendRequest(url, "POST /v1/session", {}, readToken(signInLink));
    expect(signedIn.headers["set-cookie"]?.[0]).toMatch(/HttpOnly; SameSite=Strict/);
    const cookie = readCookie(signedIn);
    expect((await sendRequest(url, "GET /v1/me", { cookie })).body.kind).toBe("admin");
    expect((await sendRequest(url, "POST /v1/session", {}, readToken(signInLink))).status).toBe(401);
    await sendRequest(url, "DELETE /v1/session", { cookie, origin: url });
    expect((await sendRequest(url, "GET /v1/me", { cookie })).status).toBe(401);

    await createCaller({ kind: "admin", name: "root" });
    expect((await createFixture({ store })).signInLink).toBeUndefined();
  });

  test("revoking sign-in links ends their sessions on every gateway, and keeps sessions created with a key", async () => {
    const { url, signInLink, store, createCaller, reviewer, localAdmin } = await createFixture();
    const byLink = readCookie(await sendRequest(url, "POST /v1/session", {}, readToken(signInLink)));
    const byKey = readCookie(await sendRequest(url, "POST /v1/session", {}, { key: reviewer.key }));
    const unused = await createSignInLink(store, { url });
    const admin = await createCaller({ kind: "admin", name: "root" });
    const onOtherGateway = (await createFixture({ store })).withKey(admin.key);

    expect((await onOtherGateway("POST /v1/sign-in-links/revoke")).body).toEqual({ links: 1, sessions: 1 });
    expect((await localAdmin.events()).at(-1)).toMatchObject({ action: "revoke_links", by: "root" });
    expect((await sendRequest(url, "GET /v1/me", { cookie: byLink })).status).toBe(401);
    expect((await sendRequest(url, "POST /v1/session", {}, readToken(unused))).status).toBe(401);
    expect((await sendRequest(url, "GET /v1/me", { cookie: byKey })).status).toBe(200);
    const later = await createSignInLink(store, { url });
    expect((await sendRequest(url, "POST /v1/session", {}, readToken(later))).status).toBe(200);
  });

  test("links and sessions expire", async () => {
    const { url, store, reviewer } = await createFixture();
    const link = await createSignInLink(store, { url });
    const cookie = readCookie(await sendRequest(url, "POST /v1/session", {}, { key: reviewer.key }));
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 13 * 3_600_000 });
    try {
      expect((await sendRequest(url, "POST /v1/session", {}, readToken(link))).status).toBe(401);
      expect((await sendRequest(url, "GET /v1/me", { cookie })).status).toBe(401);
    } finally {
      vi.useRealTimers();
    }
  });

  test("revoking a key ends its session, and an agent key cannot sign in", async () => {
    const { url, store, reviewer, agent } = await createFixture();
    expect((await sendRequest(url, "POST /v1/session", {}, { key: agent.key })).status).toBe(403);
    const cookie = readCookie(await sendRequest(url, "POST /v1/session", {}, { key: ` ${reviewer.key}\n` }));
    expect((await sendRequest(url, "GET /v1/me", { cookie })).body.name).toBe("dana");
    expect((await sendRequest(url, "GET /v1/session", { cookie })).body.who.name).toBe("dana");
    await revokeKey(store, reviewer.info.id, { by: "test" });
    expect((await sendRequest(url, "GET /v1/session", { cookie })).body).toEqual({});
    expect((await sendRequest(url, "GET /v1/me", { cookie })).status).toBe(401);
  });

  test("a cross-site request with a reviewer's cookie is rejected", async () => {
    const { url, reviewer, localAdmin } = await createFixture();
    const cookie = readCookie(await sendRequest(url, "POST /v1/session", {}, { key: reviewer.key }));
    const rebound = { host: "other.test", origin: "http://other.test" };
    for (const headers of [{}, { origin: "null" }, { origin: "http://127.0.0.1:1" }, rebound]) {
      expect((await sendRequest(url, "POST /v1/kill", { cookie, ...headers })).status).toBe(403);
    }
    expect((await sendRequest(url, "GET /v1/events", { cookie, host: "other.test" })).status).toBe(403);
    expect((await sendRequest(url, "POST /v1/session", rebound, { key: reviewer.key })).status).toBe(403);
    expect(await localAdmin.killSwitches()).toEqual([]);
    expect((await sendRequest(url, "POST /v1/kill", { cookie, origin: url })).status).toBe(200);
  });

  test("behind an HTTPS proxy, the public URL is the origin and the cookie is Secure", async () => {
    const { url, signInLink } = await createFixture({ publicUrl: "https://rein.test" });
    expect(signInLink).toMatch(/^https:\/\/rein.test\/sign-in#token=/);
    const signInFrom = (origin: string) =>
      sendRequest(url, "POST /v1/session", { host: "rein.test", origin }, readToken(signInLink));
    expect((await signInFrom("http://rein.test")).status).toBe(403);
    expect((await signInFrom("https://rein.test")).headers["set-cookie"]?.[0]).toMatch(/^__Host-.*; Secure/);
  });
});
