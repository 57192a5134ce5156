// The browser's part of an OpenID Connect sign-in. The page to return to stays in this tab's storage, so no URL
// can make the console redirect elsewhere.
import type { Principal } from "@checkrein/gateway/api";
import { navigate } from "wouter/use-browser-location";
import { postJson } from "../api/request.ts";

export const OIDC_CALLBACK_PATH = "/sign-in/oidc";
const RETURN_URL_KEY = "checkrein-return-url";

export async function startOidcSignIn(): Promise<void> {
  const { url } = await postJson<"startOidcSignIn">("/v1/oidc/start", {});
  if (!location.pathname.startsWith("/sign-in")) sessionStorage.setItem(RETURN_URL_KEY, location.href);
  location.assign(url);
}

/** Also after an error it opens the requested page, so that another attempt returns there too. */
export function finishOidcSignIn(): Promise<Principal> {
  const query = location.search;
  navigate(sessionStorage.getItem(RETURN_URL_KEY) ?? "/", { replace: true });
  sessionStorage.removeItem(RETURN_URL_KEY);
  return postJson<"finishOidcSignIn">("/v1/oidc/finish", { query });
}
