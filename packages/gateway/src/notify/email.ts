import { createTransport } from "nodemailer";
import { type RejectedRecipient, SEND_TIMEOUT_MS, type Sender } from "./delivery.ts";
import { formatEmailMessage } from "./messages.ts";

/** The fields that Nodemailer sets on a result, and on an error. */
interface SmtpResult {
  command?: string;
  accepted?: unknown[];
  rejectedErrors?: { recipient?: string; responseCode?: number; message: string }[];
}

export function createEmailSender({
  url,
  from,
  to,
}: {
  url: string;
  from: string;
  to: string | string[];
}): Sender {
  const { username, password } = new URL(url);
  const transport = createTransport({
    url,
    // Otherwise a server, or anyone on the network, gets the password by not offering STARTTLS.
    ...((username || password) && { requireTLS: true }),
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  });

  return async (notification, messageId, pendingRecipients) => {
    const { accepted = [], rejectedErrors = [] }: SmtpResult = await transport
      .sendMail({
        from,
        to,
        ...(pendingRecipients && { envelope: { from, to: pendingRecipients } }),
        messageId: `<${messageId}@checkrein>`,
        ...formatEmailMessage(notification),
      })
      .catch((error: SmtpResult) => {
        // Every recipient was rejected. After any other error, even accepted recipients have no message.
        if (error.command === "RCPT TO" && error.rejectedErrors) return error;
        throw error;
      });
    const rejected = rejectedErrors.map(
      ({ recipient = "", responseCode = 500, message }): RejectedRecipient => ({
        address: recipient,
        reason: message,
        isTemporary: responseCode < 500,
      }),
    );
    return { isSent: accepted.length > 0, rejected };
  };
}
