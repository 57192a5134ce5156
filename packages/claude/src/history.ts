interface Message {
  role: string;
  content?: string | readonly { type: string; text?: string }[];
}

/** The text of a message that the user wrote. Tool results are sent in the user's role too. */
export function readUserText({ role, content = [] }: Message): string | undefined {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  if (role !== "user" || blocks.some(({ type }) => type === "tool_result")) return undefined;
  return blocks.flatMap(({ type, text }) => (type === "text" ? [text] : [])).join("\n");
}

export function listUserMessages(messages: readonly Message[]): string[] {
  return messages.flatMap((message) => readUserText(message) ?? []);
}
