type Fields = Record<string, unknown>;

/** The parts of a tool's definition that a starter policy uses. */
export interface DiscoveredTool {
  name: string;
  /** The name without the prefix of its server or namespace, if it has one. */
  ownName?: string;
  description?: string;
  /** Each argument's name, and whether it is a number. */
  args: [name: string, isNumber: boolean][];
  /** From the tool's MCP annotations. An `additive` tool destroys nothing, and an `open-world` one may also reach other systems. */
  annotation?: "read-only" | "additive" | "open-world" | "destructive";
  /** An optional argument that names a file to save the output in. */
  outputPathArgument?: string;
}

const SCHEMA_KEYS = ["inputSchema", "input_schema", "parameters", "schema"];
const HANDLER_KEYS = ["execute", "invoke", "func", "handler"];
const MAX_DEPTH = 4;

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const isPlain = (value: object): boolean => [null, Object.prototype].includes(Object.getPrototypeOf(value));

/**
 * Finds the tools in a module's exports: standalone, in arrays or maps, or on an agent. A plain function
 * counts in a collection of tools, or standalone if the module has no other tools.
 */
export function findExportedTools(exports: Fields): DiscoveredTool[] {
  const tools = new Map<string, DiscoveredTool>();
  const functions = new Map<string, DiscoveredTool>();

  function visitValue(value: unknown, key: string, depth: number, isInToolCollection: boolean): void {
    if (typeof value === "function") {
      const name =
        isInToolCollection && !/^\d*$/.test(key) ? key : value.name.replace(/^(bound )+/, "") || key;
      const isTool =
        !/^(default|\d*)$/.test(name) && !/^class\b/.test(Function.prototype.toString.call(value));
      const collection = isInToolCollection ? tools : functions;
      if (isTool && !collection.has(name)) collection.set(name, { name, args: [] });
      return;
    }
    if (!isObject(value) || depth > MAX_DEPTH) return;
    // An agent has a name and a handler too. LangChain's agents keep their tools under `options`.
    const agentTools = value.tools ?? (isObject(value.options) ? value.options.tools : undefined);
    const tool = isObject(agentTools) ? undefined : readTool(value, key);
    const isToolCollection = isInToolCollection || /tools$/i.test(key);
    if (tool) tools.set(tool.name, tool);
    else if (isObject(agentTools)) visitValue(agentTools, "tools", depth + 1, true);
    else if (value instanceof Map)
      for (const [name, inner] of value) visitValue(inner, String(name), depth + 1, isToolCollection);
    else if (Array.isArray(value) || isPlain(value))
      for (const [name, inner] of Object.entries(value)) visitValue(inner, name, depth + 1, isToolCollection);
  }

  for (const [key, value] of Object.entries(exports)) visitValue(value, key, 0, false);
  return [...(tools.size > 0 ? tools : functions).values()];
}

/** `key` names a tool that has no name of its own, as in the AI SDK's maps. */
export function readTool(definition: Fields, key: string): DiscoveredTool | undefined {
  const tool =
    definition.type === "function" && isObject(definition.function) ? definition.function : definition;
  const schema = SCHEMA_KEYS.map((name) => tool[name]).find(Boolean);
  const hasHandler = HANDLER_KEYS.some((name) => typeof tool[name] === "function");
  const hasName = typeof tool.name === "string";
  const isHosted = hasName && definition.type === "hosted_tool";
  if (
    !(hasName
      ? schema || (hasHandler && tool.description) || isHosted
      : schema && (hasHandler || tool.description))
  )
    return undefined;
  return {
    name: hasName ? (tool.name as string) : key,
    description: typeof tool.description === "string" ? tool.description : undefined,
    args: listArguments(schema),
    annotation: readAnnotation(Object(tool.annotations)),
    outputPathArgument: findOutputPathArgument(Object(schema)),
  };
}

/** By MCP's defaults, a tool that writes is destructive and reaches other systems. */
function readAnnotation({
  readOnlyHint,
  destructiveHint,
  openWorldHint,
}: Fields): DiscoveredTool["annotation"] {
  if (readOnlyHint === true) return "read-only";
  if (destructiveHint === false) return openWorldHint === false ? "additive" : "open-world";
  return destructiveHint === true || readOnlyHint === false ? "destructive" : undefined;
}

function findOutputPathArgument({ properties, required }: Fields): string | undefined {
  return Object.entries<unknown>(Object(properties)).find(
    ([name, field]) =>
      /^[a-z_]*(?:file|path)[a-z_]*$/i.test(name) &&
      ![required].flat().includes(name) &&
      /\b(?:save|write)/i.test(String(Object(field).description)),
  )?.[0];
}

function listArguments(schema: unknown): DiscoveredTool["args"] {
  if (!isObject(schema)) return [];
  // Every zod version has `shape` and `safeParse`, but they share no JSON Schema conversion.
  if (isObject(schema.shape)) {
    return Object.entries(
      schema.shape as Record<string, { safeParse(value: unknown): { success: boolean } }>,
    ).map(([name, field]) => [
      name,
      [1, 100].some((number) => acceptsValue(field, number)) && !acceptsValue(field, "text"),
    ]);
  }
  if (!isObject(schema.properties)) return listArguments(schema.jsonSchema);
  return Object.entries(schema.properties).map(([name, field]) => [
    name,
    isObject(field) && [field.type].flat().some((type) => type === "number" || type === "integer"),
  ]);
}

function acceptsValue(field: { safeParse(value: unknown): { success: boolean } }, value: unknown): boolean {
  try {
    return field.safeParse(value).success;
  } catch {
    // A refinement that is asynchronous, or that throws.
    return false;
  }
}
