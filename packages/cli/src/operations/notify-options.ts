import type { NotifyTarget } from "@checkrein/gateway";
import type { OptionSpecs, OptionValues } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { readJsonFile } from "./json-file.ts";

export const notifyOptions = {
  slack: { value: "URL", env: "CHECKREIN_SLACK_URL", help: "notify this Slack webhook of pending approvals" },
  teams: { value: "URL", env: "CHECKREIN_TEAMS_URL", help: "notify this Teams webhook" },
  webhook: { value: "URL", env: "CHECKREIN_WEBHOOK_URL", help: "notify your own webhook" },
  webhookSecret: {
    value: "BASE64",
    env: "CHECKREIN_WEBHOOK_SECRET",
    help: "the secret that signs its messages",
  },
  smtp: { value: "URL", env: "CHECKREIN_SMTP_URL", help: "send email through this server" },
  emailFrom: { value: "ADDRESS", env: "CHECKREIN_EMAIL_FROM", help: "the sender" },
  emailTo: { value: "ADDRESS", env: "CHECKREIN_EMAIL_TO", multiple: true, help: "a recipient" },
  notify: {
    value: "FILE",
    env: "CHECKREIN_NOTIFY",
    help: "a JSON array of additional targets, each optionally limited to some agents or tenants",
  },
} as const satisfies OptionSpecs;

/** The gateway checks each target's contents. */
export async function readTargets(options: OptionValues<typeof notifyOptions>): Promise<NotifyTarget[]> {
  const {
    slack,
    teams,
    webhook,
    webhookSecret: secret,
    smtp,
    emailFrom: from,
    emailTo: to,
    notify,
  } = options;
  const targets = notify ? await readJsonFile(notify, "notification targets") : [];
  if (!Array.isArray(targets))
    throw new UsageError(`${notify} must contain an array of notification targets.`);
  if (slack) targets.push({ type: "slack", url: slack });
  if (teams) targets.push({ type: "teams", url: teams });

  if (webhook && secret) targets.push({ type: "webhook", url: webhook, secret });
  else if (webhook || secret) {
    throw new UsageError(
      "A webhook needs --webhook and CHECKREIN_WEBHOOK_SECRET. Generate a secret with `openssl rand -base64 32`.",
    );
  }
  if (smtp && from && to.length > 0) targets.push({ type: "email", url: smtp, from, to });
  else if (smtp || from || to.length > 0)
    throw new UsageError("Email needs --smtp, --email-from and --email-to.");
  return targets;
}
