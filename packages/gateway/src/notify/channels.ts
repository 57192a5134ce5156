import { type Approval, SetupError } from "@checkrein/core";
import { createTenantMatcher, getErrorMessage } from "@checkrein/core/internal/engine";
import { Webhook } from "standardwebhooks";
import * as z from "zod";
import { computeDigest } from "../access/secrets.ts";
import { isConfidential } from "../http/confidential-url.ts";
import { validate } from "../http/input.ts";
import { HttpStatusError, SEND_TIMEOUT_MS, type Sender, type SendResult } from "./delivery.ts";
import { createEmailSender } from "./email.ts";
import { formatSlackMessage, formatTeamsMessage, formatWebhookMessage } from "./messages.ts";

const url = z
  .url({ protocol: /^https?$/, error: "expected an http:// or https:// address" })
  .refine((text) => !hasCredentials(text), "a user name and password in the URL are not supported");
const secretUrl = url.refine(isConfidential, "expected https://, because this URL is a secret");
const names = z.array(z.string()).min(1).optional();
const selectors = { agents: names, tenants: names };

const target = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(["slack", "teams"]), url: secretUrl, ...selectors }),
  z.strictObject({
    type: z.literal("webhook"),
    url,
    secret: z
      .string()
      .regex(/^(whsec_)?(?=.{32})([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/, {
        error: "a secret is 24 or more random bytes in base64, as from `openssl rand -base64 32`",
      }),
    ...selectors,
  }),
  z.strictObject({
    type: z.literal("email"),
    url: z.url({ protocol: /^smtps?$/, error: "expected an smtp:// or smtps:// address" }),
    from: z.string().min(1),
    to: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]),
    ...selectors,
  }),
]);

/** A destination for notifications of pending approvals: those that match both `agents` and `tenants`, where set. */
export type NotifyTarget = z.infer<typeof target>;

export interface Channel {
  type: NotifyTarget["type"];
  /** The same on every gateway that has this target. */
  id: string;
  accepts(approval: Approval): boolean;
  send: Sender;
}

export function openChannels(targets: readonly NotifyTarget[]): Channel[] {
  return targets.map(parseTarget).map((config) => ({
    type: config.type,
    id: computeDigest(JSON.stringify([config.type, config.url, "to" in config && config.to])).slice(0, 16),
    accepts: createSelector(config),
    send: createSender(config),
  }));
}

function createSelector({ agents, tenants }: NotifyTarget): Channel["accepts"] {
  const isOfTenants = createTenantMatcher(tenants);
  return (approval) => (agents?.includes(approval.agent) ?? true) && isOfTenants(approval);
}

function parseTarget(input: NotifyTarget): NotifyTarget {
  try {
    return validate(target, input);
  } catch (error) {
    throw new SetupError(
      `The ${input?.type ?? "notification"} target is not valid. ${getErrorMessage(error)}.`,
    );
  }
}

function createSender(config: NotifyTarget): Sender {
  switch (config.type) {
    case "slack":
      return (notification) => postJson(config.url, JSON.stringify(formatSlackMessage(notification)));
    case "teams":
      return (notification) => postJson(config.url, JSON.stringify(formatTeamsMessage(notification)));
    case "webhook": {
      const signer = new Webhook(config.secret);
      return (notification, messageId) => {
        const body = JSON.stringify(formatWebhookMessage(notification));
        const now = new Date();
        return postJson(config.url, body, {
          "webhook-id": messageId,
          "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
          "webhook-signature": signer.sign(messageId, now, body),
        });
      };
    }
    case "email":
      return createEmailSender(config);
  }
}

function hasCredentials(address: string): boolean {
  const parsed = URL.parse(address);
  return Boolean(parsed?.username || parsed?.password);
}

async function postJson(
  address: string,
  body: string,
  headers?: Record<string, string>,
): Promise<SendResult> {
  const response = await fetch(address, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new HttpStatusError(response);
  return { isSent: true, rejected: [] };
}
