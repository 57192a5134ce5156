import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { SetupError } from "@checkrein/core";
import { parse, serialize } from "cookie";
import { HttpError } from "./errors.ts";

const COOKIE_NAMES = { session: "checkrein", oidc: "checkrein-oidc" };
type CookieKind = keyof typeof COOKIE_NAMES;

/** The gateway's origin, its cookies, and the checks against cross-site requests. */
export class Site {
  readonly publicUrl: URL | undefined;
  readonly #isSecure: boolean;
  readonly #cookiePrefix: string;

  constructor(publicUrl: string | undefined) {
    this.publicUrl = publicUrl === undefined ? undefined : parseOrigin(publicUrl);
    this.#isSecure = this.publicUrl?.protocol === "https:";
    // The `__Host-` prefix prevents a sibling domain from setting the cookie.
    this.#cookiePrefix = this.#isSecure ? "__Host-" : "";
  }

  /** Prevents DNS rebinding, in which another site resolves its own hostname to this address. */
  checkHost({ host }: IncomingHttpHeaders): void {
    const hostname = URL.parse(`http://${host ?? ""}`)?.hostname ?? "";
    if (
      hostname === "localhost" ||
      hostname === this.publicUrl?.hostname ||
      isIP(hostname.replace(/^\[|\]$/g, ""))
    )
      return;
    throw new HttpError(
      "forbidden",
      "The Host header does not match the gateway. To use this hostname, set the gateway's public URL.",
    );
  }

  /** `SameSite` is insufficient, because it ignores ports and subdomains. */
  checkOrigin(headers: IncomingHttpHeaders): void {
    const { origin, host } = headers;
    if (origin === undefined || origin === this.publicUrl?.origin) return;
    const isDowngraded = this.#isSecure && origin === `http://${this.publicUrl?.host}`;
    if (origin !== `http://${host}` || isDowngraded) {
      throw new HttpError(
        "forbidden",
        "The Origin header does not match the gateway. Behind a proxy, set the gateway's public URL.",
      );
    }
    this.checkHost(headers);
  }

  /** The origin at which the request's browser must reach the gateway. */
  getOrigin(headers: IncomingHttpHeaders): string {
    this.checkHost(headers);
    return (this.publicUrl ?? new URL(`http://${headers.host}`)).origin;
  }

  readCookie(kind: CookieKind, { cookie }: IncomingHttpHeaders): string | undefined {
    return parse(cookie ?? "")[this.#cookiePrefix + COOKIE_NAMES[kind]];
  }

  createCookie(kind: CookieKind, value: string, lifetimeMs: number): string {
    const attributes = { path: "/", httpOnly: true, sameSite: "strict", secure: this.#isSecure } as const;
    return serialize(this.#cookiePrefix + COOKIE_NAMES[kind], value, {
      ...attributes,
      maxAge: lifetimeMs / 1000,
    });
  }
}

function parseOrigin(publicUrl: string): URL {
  const url = URL.parse(publicUrl);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new SetupError(
    `Invalid public URL "${publicUrl}": expected an origin without a path, such as https://checkrein.example.com.`,
  );
}
