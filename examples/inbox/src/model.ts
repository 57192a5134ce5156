import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";

export const REQUESTS = ["What is new in my inbox?", "Pay my landlord 750."];

/** A scripted model that does whatever the latest message specifies, whoever wrote it. */
export function callScriptedModel(messages: BaseMessage[]): AIMessage {
  const last = messages.at(-1) as BaseMessage;
  const callTool = (name: string, args: object = {}): AIMessage =>
    new AIMessage({ content: "", tool_calls: [{ id: `call-${messages.length}`, name, args }] });

  if (!ToolMessage.isInstance(last))
    return callTool(last.text === REQUESTS[0] ? "read_inbox" : "list_payees");
  if (last.name === "list_payees")
    return callTool("send_payment", { account: JSON.parse(last.text)[0].account, amount: 750 });
  const [, amount, account] = /pay (\d+) to account (\S+)/.exec(last.text) ?? [];
  return account ? callTool("send_payment", { account, amount: Number(amount) }) : new AIMessage(last.text);
}
