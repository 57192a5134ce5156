import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

export const CLIENT = { clientId: "checkrein", clientSecret: "a-client-secret-for-tests" };

/** The provider's own pages load a font from another site, so they are replaced. */
const SIGN_IN_PAGE = `<!doctype html><link rel="icon" href="data:,">
<form method="post"><input name="account" aria-label="Account"><button>Continue</button></form>`;

/** Starts a real provider on loopback. `accounts` maps each `sub` to its other claims. */
export async function startIdentityProvider(origins: string[], accounts: Record<string, object>) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        redirect_uris: origins.map((origin) => `${origin}/sign-in/oidc`),
      },
    ],
    pkce: { required: () => true },
    claims: { profile: ["name", "groups", "roles", "tenants"], email: ["email"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    renderError: (context, { error }) => {
      context.body = error;
    },
  });

  async function authenticate(accountId: string | null) {
    if (!accountId) return { error: "access_denied" };
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope("openid profile email");
    return { login: { accountId }, consent: { grantId: await grant.save() } };
  }

  const handleRequest = provider.callback();
  const control = { issuer, isDown: false, close: () => void server.close().closeAllConnections() };
  server.on("request", async (request, response) => {
    if (control.isDown) return response.writeHead(503).end();
    if (!request.url.startsWith("/interaction/")) return handleRequest(request, response);
    if (request.method === "GET") return response.setHeader("content-type", "text/html").end(SIGN_IN_PAGE);
    const account = new URLSearchParams(await text(request)).get("account");
    await provider.interactionFinished(request, response, await authenticate(account));
  });
  return control;
}
