// The messages sent to reviewers. A model's text goes only in fields where the service parses no markup.
import type { Approval } from "@checkrein/core";
import { escapeUnprintable } from "@checkrein/core/internal/engine";
import { formatValues } from "@checkrein/core/internal/messages";

export interface Notification {
  /** With long arguments truncated. */
  approval: Approval;
  /** The approval's page. Opening it approves nothing. */
  link: string;
}

const TITLE = "A call is waiting for approval";
const LINK_LABEL = "Review it in Checkrein";

function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}… (cut)` : text;
}

/** Line breaks and invisible characters are escaped: they could forge a line, or reorder what is read. */
const formatLine = (text: string, length: number): string =>
  truncate(escapeUnprintable(text.slice(0, length + 1)), length);

/** Under 3,000 characters, which is within Slack's limit on a text and Teams' on a message. */
function formatDetails({
  agent,
  tool,
  tenant,
  user,
  input,
  reason,
  values,
  args,
  abridged,
  expiresAt,
}: Approval): string[] {
  const fields = {
    Agent: agent,
    Tool: tool,
    Tenant: tenant,
    User: user,
    Request: input,
    Why: reason,
    Values: values && formatValues(values),
  };
  const argumentLines = JSON.stringify(args, null, 2).slice(0, 2000).split("\n").map(escapeUnprintable);
  const fieldLines = Object.entries(fields).flatMap(([label, text]) =>
    text ? [`${label}: ${formatLine(text, 180)}`] : [],
  );
  const maxArgumentsLength = Math.min(1500, 2900 - fieldLines.join("\n").length);
  return [
    ...fieldLines,
    `Expires: ${new Date(expiresAt).toISOString()}`,
    `Arguments${abridged ? ", abridged" : ""}: ${truncate(argumentLines.join("\n"), maxArgumentsLength)}`,
  ];
}

/** Block Kit. Rich text elements are literal: mentions and links in it are elements of other types. */
export function formatSlackMessage({ approval, link }: Notification): object {
  return {
    text: TITLE,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "header", text: { type: "plain_text", text: TITLE } },
      {
        type: "rich_text",
        elements: [
          {
            type: "rich_text_preformatted",
            elements: [{ type: "text", text: formatDetails(approval).join("\n") }],
          },
          { type: "rich_text_section", elements: [{ type: "link", url: link, text: LINK_LABEL }] },
        ],
      },
    ],
  };
}

/** An Adaptive Card. A `TextBlock` or a `FactSet` would read Markdown; a `TextRun` does not. */
export function formatTeamsMessage({ approval, link }: Notification): object {
  const paragraphs = formatDetails(approval).map((text) => ({
    type: "RichTextBlock",
    spacing: "Small",
    // Cards expand {{DATE(…)}} and {{TIME(…)}} even in plain text.
    inlines: [{ type: "TextRun", fontType: "Monospace", text: text.replace(/\{(?=\{(DATE|TIME))/g, "{ ") }],
  }));
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    body: [{ type: "TextBlock", text: TITLE, weight: "Bolder", wrap: true }, ...paragraphs],
    actions: [{ type: "Action.OpenUrl", title: LINK_LABEL, url: link }],
  };
  return {
    type: "message",
    attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content }],
  };
}

export function formatEmailMessage({ approval, link }: Notification): { subject: string; text: string } {
  return {
    subject: `${TITLE}: ${formatLine(approval.tool, 80)}`,
    text: `${TITLE}. ${LINK_LABEL}:\n${link}\n\n${formatDetails(approval).join("\n")}\n`,
  };
}

export function formatWebhookMessage({ approval, link }: Notification): object {
  const timestamp = new Date(approval.createdAt).toISOString();
  return { type: "approval.requested", timestamp, data: { approval, link } };
}
