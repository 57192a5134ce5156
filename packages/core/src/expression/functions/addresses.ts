import emailAddresses from "email-addresses";
import { createLazy } from "../../util/cache.ts";
import type { Budget } from "../budget.ts";
import { createOverloadError } from "../values.ts";

const CONTROL_CHARACTER = /[\p{Cc}\u2028\u2029]/u;
const BARE_ADDRESS = /^[\w+'-]+(?:\.[\w+'-]+)*@([a-z\d-]+(?:\.[a-z\d-]+)*)$/i;
const getDomainPattern = createLazy(() => /^[\p{L}\p{M}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)*$/u);
/** One recipient: up to a comma or semicolon that is outside quotes and comments. */
const RECIPIENT = /(?:"[^"\\]*"|\([^()\\]*\)|[^,;"()\\]){0,998}(?:[,;]|$)/y;

function createRecipientError(): Error {
  return new RangeError(
    "A recipient is not a plain email address. Write each as name@example.com, with commas between",
  );
}

/** Returns the lower-cased domain of every recipient. Input that two mail parsers could read differently is an error. */
export function getDomains(recipients: unknown, budget: Budget): string[] {
  const domains: string[] = [];
  for (const text of Array.isArray(recipients) ? recipients : [recipients]) {
    if (typeof text !== "string") throw createOverloadError("domains()", text);
    budget.spendSteps(1 + (text.length >> 2));
    if (CONTROL_CHARACTER.test(text) || text.trim() === "") throw createRecipientError();
    for (let offset = 0; offset < text.length; ) {
      RECIPIENT.lastIndex = offset;
      const match = RECIPIENT.exec(text)?.[0];
      if (!match) throw createRecipientError();
      offset += match.length;
      const recipient = match.replace(/[,;]$/, "").trim();
      if (recipient !== "") domains.push(parseDomain(recipient, budget).toLowerCase());
    }
  }
  if (domains.length === 0) throw new RangeError("There is no recipient");
  return domains;
}

function parseDomain(recipient: string, budget: Budget): string {
  const bareDomain = BARE_ADDRESS.exec(recipient)?.[1];
  if (bareDomain) return bareDomain;
  budget.spendSteps(recipient.length * 40);
  const mailbox = emailAddresses.parseOneAddress({ input: recipient, rfc6532: true });
  if (mailbox?.type !== "mailbox" || !getDomainPattern().test(mailbox.domain)) throw createRecipientError();
  // `%` and `!` route mail onwards. Another `@`, in a name, a comment or quotes, is a recipient to a lenient parser.
  const { address, local } = mailbox;
  const atSignCount = recipient.split("@").length - 1;
  const addressCount = recipient.split(address).length - 1;
  if (/[%!@]/.test(local) || addressCount !== atSignCount || (addressCount > 1 && mailbox.name !== address))
    throw createRecipientError();
  return mailbox.domain;
}

/** Returns the lower-cased host. Clients disagree about backslashes, missing slashes and a second `@`, so those are errors. */
export function getHost(url: string): string {
  const authority = /^[a-z][a-z\d+.-]*:\/\/([^/?#]+)/i.exec(url)?.[1];
  const isPlain =
    authority && !/[\\\s]/.test(authority) && authority.indexOf("@") === authority.lastIndexOf("@");
  const name =
    isPlain && !CONTROL_CHARACTER.test(url) && URL.parse(url)?.hostname.toLowerCase().replace(/\.$/, "");
  if (name) return name;
  throw new RangeError("host() needs a complete, unambiguous URL, such as https://example.com/page");
}

/** Returns the lower-cased scheme. Clients strip control characters and leading spaces, so those are errors. */
export function getScheme(url: string): string {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url)?.[1];
  if (scheme && !CONTROL_CHARACTER.test(url) && URL.canParse(url)) return scheme.toLowerCase();
  throw new RangeError("scheme() needs a complete URL, such as https://example.com/page");
}
