// A tool node returns an array of messages, `{ messages }`, or an array of updates if a tool returned a `Command`.
import { ToolMessage } from "@langchain/core/messages";
import { isCommand } from "@langchain/langgraph";
import { getMessages } from "../messages.ts";

export function listToolMessages(output: unknown): ToolMessage[] {
  return [output]
    .flat()
    .flatMap((each) =>
      ToolMessage.isInstance(each) ? each : getMessages(isCommand(each) ? each.update : each),
    )
    .filter(ToolMessage.isInstance);
}

/** `results` are messages or commands. */
export function appendResults(output: unknown, input: unknown, results: unknown[]): unknown {
  if (results.length === 0) return output;
  const toUpdate = (messages: unknown[]): unknown => (Array.isArray(input) ? messages : { messages });
  if (![output, ...results].flat().some(isCommand)) {
    if (Array.isArray(output)) return [...output, ...results];
    return output ? { ...output, messages: [...getMessages(output), ...results] } : toUpdate(results);
  }
  const updates = Array.isArray(output) && output.some(isCommand) ? output : [output ?? toUpdate([])];
  const messages = results.filter((result) => !isCommand(result));
  return [...updates, ...results.filter(isCommand), toUpdate(messages)];
}
