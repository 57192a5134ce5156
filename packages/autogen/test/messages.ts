// Messages as AgentChat's `model_dump()` writes them.

export const createMessage = (type, source, content, more) => ({
  type,
  source,
  models_usage: null,
  metadata: {},
  content,
  ...more,
});

export const createCall = (id, name, args) => ({
  id,
  name,
  arguments: typeof args === "string" ? args : JSON.stringify(args),
});
export const createResult = ({ id, name }, content, is_error = false) => ({
  call_id: id,
  name,
  content,
  is_error,
});

export const createText = (content, source = "user") => createMessage("TextMessage", source, content);
export const createRequest = (calls, source = "assistant") =>
  createMessage("ToolCallRequestEvent", source, calls);
export const createExecution = (results, source = "assistant") =>
  createMessage("ToolCallExecutionEvent", source, results);

export const createSummary = (tool_calls, results, source = "assistant") =>
  createMessage("ToolCallSummaryMessage", source, results.map(({ content }) => content).join("\n"), {
    tool_calls,
    results,
  });

export const createStep = (calls, results, source) => [
  createRequest(calls, source),
  createExecution(results, source),
  createSummary(calls, results, source),
];

export const createTaskResult = (messages) => ({ messages, stop_reason: null });

export async function collectMessages(stream) {
  const messages = [];
  for await (const each of stream) messages.push(each);
  return messages;
}

/** An `AgentTool` streams its task and its agent's messages between its own request and result. */
export function createDelegation(task, innerMessages, { output = "Done.", streamedTask = task } = {}) {
  const call = createCall("delegation", "helper", { task });
  const [request, ...results] = createStep([call], [createResult(call, output)], "manager");
  return [request, createText(streamedTask), ...innerMessages, ...results];
}
