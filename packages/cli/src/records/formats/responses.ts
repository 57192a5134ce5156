// Items of OpenAI's Responses API, and of the OpenAI Agents SDK's `result.history`.
import { isRecord } from "@checkrein/core/internal/engine";
import type { Fields } from "../entry.ts";
import type { MessageListener } from "../messages.ts";

const createTypeSet = (names: string): Set<unknown> => new Set(names.split(/\s+/));

/** Tools that the application runs, whose items have no `name`. */
const BUILT_IN_CALL_TYPES = createTypeSet("local_shell_call shell_call computer_call apply_patch_call");
const RESULT_TYPES = createTypeSet(`function_call_output function_call_result custom_tool_call_output
  local_shell_call_output shell_call_output computer_call_output computer_call_result apply_patch_call_output`);
/** The provider runs these calls, so no guard evaluates them. The other items are not calls. */
const SKIPPED_TYPES =
  createTypeSet(`web_search_call file_search_call code_interpreter_call image_generation_call
  mcp_call mcp_list_tools mcp_approval_request mcp_approval_response hosted_tool_call tool_search_call
  tool_search_output program program_output reasoning compaction item_reference`);
const AGENTS_DENIAL = "Tool execution was not approved.";

export function isResponseItem({ type }: Fields): boolean {
  if (type === "function_call" || type === "custom_tool_call") return true;
  return BUILT_IN_CALL_TYPES.has(type) || RESULT_TYPES.has(type) || SKIPPED_TYPES.has(type);
}

export function isSkippedItem({ type }: Fields): boolean {
  return SKIPPED_TYPES.has(type);
}

export function readResponseItem(item: Fields, listener: MessageListener): void {
  const { type, name, status } = item;
  const id = item.call_id ?? item.callId ?? item.id;
  if (type === "function_call") listener.onCall(id, name, item.arguments ?? item.args ?? item.input);
  else if (type === "custom_tool_call") listener.onCall(id, name, { input: item.input });
  else if (BUILT_IN_CALL_TYPES.has(type)) {
    const args = item.action ?? item.operation ?? { actions: item.actions };
    listener.onCall(id, String(type).replace(/_call$/, ""), args);
  } else if (RESULT_TYPES.has(type)) {
    const output = item.output ?? item.content;
    const result = isRecord(output) && output.type === "text" ? output.text : output;
    if (result === AGENTS_DENIAL) listener.onDenial(id, name);
    else listener.onResult(id, name, result, status === "failed" || status === "error");
  } else listener.onSkip(String(type));
}
