// The tools, resources and prompts that the official conformance runner expects of a server.
import { setTimeout as sleep } from "node:timers/promises";
import {
  CLIENT_CAPABILITIES_META_KEY,
  fromJsonSchema,
  inputRequired,
  McpServer,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import {
  declaresTasksExtension,
  InMemoryTaskStore,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import * as z from "zod";

const BYTES = Buffer.from([0x89, 0x50, 0x4e, 0x47]).toString("base64");
const IMAGE = { type: "image", mimeType: "image/png", data: BYTES };
const STATE = "opaque-state";
const taskStore = new InMemoryTaskStore();

const toText = (text) => ({ type: "text", text });
const toResult = (text) => ({ content: [toText(text)] });
const toResource = (uri) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "Notes" } });
const toMessages = (...blocks) => ({ messages: blocks.map((content) => ({ role: "user", content })) });
const createForm = (properties) => ({
  method: "elicitation/create",
  params: { message: "Fill in the form.", requestedSchema: { type: "object", properties } },
});
const NAME_FORM = createForm({ name: { type: "string" } });
const SAMPLING = { method: "sampling/createMessage", params: { ...toMessages(toText("Hi")), maxTokens: 9 } };
const ROOTS = { method: "roots/list", params: {} };

function verifyState(state) {
  if (![STATE, "step1", "step2"].includes(state)) throw new Error("Unknown requestState");
}

/** `notifier` announces list changes to the subscribers of a stateless server. */
export function createConformanceServer(notifier) {
  const tasks = new TasksExtension(taskStore, { defaultPollIntervalMs: 50 });
  const capabilities = { logging: {}, completions: {}, resources: { subscribe: true } };
  const server = new McpServer(
    { name: "conformance", version: "1" },
    { capabilities, extensions: [tasks], requestState: { verify: verifyState } },
  );
  const addTool = (name, handler, inputSchema = z.looseObject({})) =>
    server.registerTool(name, { description: name, inputSchema }, (args, context) => handler(context, args));

  addContentTools(addTool);
  addClientRequestTools(addTool);
  addRoundTools(addTool);
  addTaskTools(addTool, tasks);
  addResourcesAndPrompts(server);
  addTool("test_trigger_tool_change", () => {
    notifier ? notifier.toolsChanged() : server.sendToolListChanged();
    return toResult("Changed");
  });
  addTool("test_trigger_prompt_change", () => {
    notifier ? notifier.promptsChanged() : server.sendPromptListChanged();
    return toResult("Changed");
  });
  return server;
}

function addContentTools(addTool) {
  addTool("test_simple_text", () => toResult("Text"));
  addTool("test_reconnection", () => toResult("Text"));
  addTool("greet", (_, { name }) => toResult(`Hello, ${name}!`));
  addTool("test_image_content", () => ({ content: [IMAGE] }));
  addTool("test_audio_content", () => ({ content: [{ type: "audio", mimeType: "audio/wav", data: BYTES }] }));
  addTool("test_embedded_resource", () => ({ content: [toResource("test://embedded-resource")] }));
  addTool("test_multiple_content_types", () => ({
    content: [toText("Text"), IMAGE, toResource("test://a")],
  }));
  addTool("test_error_handling", () => ({ ...toResult("Failed"), isError: true }));
  const region = z.string().meta({ "x-mcp-header": "Region" });
  addTool("test_custom_headers", () => toResult("Routed"), z.object({ region }));

  for (const name of ["test_tool_with_logging", "test_logging_tool"]) {
    addTool(name, async ({ mcpReq }) => {
      for (const step of [1, 2, 3]) await sleep(50, await mcpReq.log("info", `Step ${step}`));
      return toResult("Logged");
    });
  }
  addTool("test_tool_with_progress", async ({ mcpReq }) => {
    for (const progress of [0, 50, 100]) {
      const params = { progressToken: mcpReq._meta.progressToken, progress, total: 100 };
      await sleep(50, await mcpReq.notify({ method: "notifications/progress", params }));
    }
    return toResult("Done");
  });

  const [phone, email] = [{ required: ["phone"] }, { required: ["email"] }];
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    $defs: { address: { $anchor: "addressDef", type: "object" } },
    properties: { address: { $ref: "#/$defs/address" }, phone: {}, email: {}, contactMethod: {} },
    allOf: [{ anyOf: [phone, email] }],
    if: { required: ["contactMethod"] },
    // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
    then: phone,
    else: email,
    additionalProperties: false,
  };
  addTool("json_schema_2020_12_tool", () => toResult("Valid"), fromJsonSchema(schema));
}

/** The 2025 revisions send a request to the client while the call waits. */
function addClientRequestTools(addTool) {
  const options = ["a", "b"];
  const titled = options.map((value) => ({ const: value, title: value }));
  const requests = {
    test_sampling: SAMPLING,
    test_elicitation: createForm({ username: { type: "string" }, email: { type: "string" } }),
    test_elicitation_sep1034_defaults: createForm({
      name: { type: "string", default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
    test_elicitation_sep1330_enums: createForm({
      untitledSingle: { type: "string", enum: options },
      titledSingle: { type: "string", oneOf: titled },
      legacyEnum: { type: "string", enum: options, enumNames: options },
      untitledMulti: { type: "array", items: { type: "string", enum: options } },
      titledMulti: { type: "array", items: { anyOf: titled } },
    }),
  };
  for (const [name, request] of Object.entries(requests)) {
    addTool(name, async ({ mcpReq }) => toResult(JSON.stringify(await mcpReq.send(request))));
  }
}

/** Revision 2026-07-28 ends the round, and the client repeats the call with its responses. */
function addRoundTools(addTool) {
  const requireInputs =
    (inputRequests, requestState) =>
    ({ mcpReq }) => {
      if (!Object.keys(inputRequests).every((key) => mcpReq.inputResponses?.[key]))
        return inputRequired({ inputRequests, requestState });
      return toResult(`state-ok ${JSON.stringify(mcpReq.inputResponses)}`);
    };
  const handlers = {
    elicitation: requireInputs({ user_name: NAME_FORM }),
    sampling: requireInputs({ capital_question: SAMPLING }),
    list_roots: requireInputs({ client_roots: ROOTS }),
    request_state: requireInputs({ confirm: NAME_FORM }, STATE),
    tampered_state: requireInputs({ confirm: NAME_FORM }, STATE),
    multiple_inputs: requireInputs({ user_name: NAME_FORM, greeting: SAMPLING, client_roots: ROOTS }, STATE),
    multi_round(context) {
      const step = context.mcpReq.requestState() === undefined ? "step1" : "step2";
      return requireInputs({ [step]: NAME_FORM }, step)(context);
    },
    capabilities(context) {
      const { elicitation } = context.mcpReq.envelope[CLIENT_CAPABILITIES_META_KEY];
      return requireInputs({ input: elicitation ? NAME_FORM : SAMPLING })(context);
    },
  };
  for (const [name, handler] of Object.entries(handlers))
    addTool(`test_input_required_result_${name}`, handler);
  addTool("test_streaming_elicitation", handlers.elicitation);
  addTool("test_missing_capability", handlers.sampling);
}

function addTaskTools(addTool, tasks) {
  async function startTask(context, runTask) {
    const task = await tasks.create(context);
    const handle = taskStore.handle(task.taskId);
    runTask(handle).then(
      (result) => handle.complete(result),
      ({ message }) => handle.signal.aborted || handle.fail({ code: -32603, message }),
    );
    return task;
  }
  const addTask = (name, runTask) => addTool(name, (context) => startTask(context, runTask));
  const requireInputs = (requests) => async (handle) =>
    toResult(JSON.stringify(await handle.requireInput(requests)));

  addTool("slow_compute", (context, { seconds = 0 }) =>
    declaresTasksExtension(context)
      ? startTask(context, ({ signal }) =>
          sleep(seconds * 1000, toResult("Computed"), { signal, ref: false }),
        )
      : toResult("Computed"),
  );
  addTask("failing_job", async () => ({ ...toResult("Failed"), isError: true }));
  addTask("protocol_error_job", () => Promise.reject(new Error("Crashed")));
  addTask("confirm_delete", requireInputs({ confirm: NAME_FORM }));
  addTask("multi_input", requireInputs({ first: NAME_FORM, second: NAME_FORM }));
  addTool("test_tool_with_task", (context) => {
    const response = context.mcpReq.inputResponses?.user_name;
    if (!response) return inputRequired({ inputRequests: { user_name: NAME_FORM } });
    return startTask(context, async () => toResult(response.content.name));
  });
}

function addResourcesAndPrompts(server) {
  const addResource = (name, uri, content) =>
    server.registerResource(name, uri, { description: name }, ({ href }) => ({
      contents: [{ uri: href, mimeType: "text/plain", ...(content ?? { text: href }) }],
    }));
  addResource("text", "test://static-text");
  addResource("binary", "test://static-binary", { blob: BYTES });
  addResource("template", new ResourceTemplate("test://template/{id}/data", { list: undefined }));

  const addPrompt = (name, handler, argsSchema) =>
    server.registerPrompt(name, { description: name, argsSchema }, handler);
  const toStrings = (...names) => z.object(Object.fromEntries(names.map((name) => [name, z.string()])));
  addPrompt("test_simple_prompt", () => toMessages(toText("Prompt")));
  addPrompt("test_prompt_with_image", () => toMessages(IMAGE));
  addPrompt(
    "test_prompt_with_arguments",
    (args) => toMessages(toText(JSON.stringify(args))),
    toStrings("arg1", "arg2"),
  );
  addPrompt(
    "test_prompt_with_embedded_resource",
    ({ resourceUri }) => toMessages(toResource(resourceUri)),
    toStrings("resourceUri"),
  );
  addPrompt("test_input_required_result_prompt", ({ mcpReq }) =>
    mcpReq.inputResponses
      ? toMessages(toText("Prompt"))
      : inputRequired({ inputRequests: { user_context: NAME_FORM } }),
  );

  server.server.setRequestHandler("completion/complete", () => ({ completion: { values: [] } }));
  server.server.setRequestHandler("resources/subscribe", () => ({}));
  server.server.setRequestHandler("resources/unsubscribe", () => ({}));
}
