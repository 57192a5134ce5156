// Reads and validates the arguments of the SDK's calls.
import { type Schema as JsonSchema, Validator } from "@cfworker/json-schema";
import type { Schema } from "@checkrein/core";
import { NOT_JSON, parseArguments } from "@checkrein/core/adapter";
import { describeIssues, getSchemaIssues, isRecord } from "@checkrein/core/internal";
import type { protocol } from "@openai/agents";
import { getInputParser, isMcpTool, type ParsedInput, validatesInput } from "../compat.ts";
import type { AnyFunctionTool, LocalCall } from "../types.ts";

type Issues = ReturnType<typeof getSchemaIssues>;

const MALFORMED_KEY = "invalid_json_arguments";

/**
 * The SDK would answer arguments that are not a JSON object without recording the call, or pause the run for
 * them. Wrapped in an object they reach the governed tool, which blocks the call.
 */
export function wrapMalformedArguments(call: protocol.FunctionCallItem, isGoverned: () => boolean): void {
  const isEmpty = call.arguments.trim() === "";
  const { args, invalid } = parseArguments(call.arguments);
  if ((!isEmpty && !invalid && isRecord(args)) || !isGoverned()) return;
  call.arguments = JSON.stringify(isEmpty ? {} : { [MALFORMED_KEY]: call.arguments });
}

export function parseModelArguments(input: string): { args: unknown; invalid?: string } {
  const parsed = parseArguments(input);
  return isRecord(parsed.args) && MALFORMED_KEY in parsed.args ? { args: {}, invalid: NOT_JSON } : parsed;
}

export function readCallArguments(call: LocalCall): unknown {
  if (call.type === "function_call") return parseModelArguments(call.arguments).args;
  if (call.type === "computer_call") return { actions: call.actions?.length ? call.actions : [call.action] };
  return call.type === "shell_call" ? call.action : call.operation;
}

/** A function tool's parameters. As a Standard Schema, it validates a reviewer's edit. */
export class ToolParameters implements Schema {
  readonly #source: AnyFunctionTool;
  readonly #parseInput: (input: string) => ParsedInput | undefined;
  /** Null if the tool's own parser validates. It is created on first use. */
  #validator: Validator | null | undefined;

  constructor(source: AnyFunctionTool) {
    this.#source = source;
    this.#parseInput = getInputParser(source);
  }

  readonly "~standard": Schema["~standard"] = {
    validate: (value) => {
      const issues = this.#findIssues(value, this.#parseInput(JSON.stringify(value)));
      return issues ? { issues } : { value };
    },
  };

  /** `parsed` is undefined for a tool that parses its own input. */
  parse(input: string): { args: unknown; invalid?: string; parsed?: ParsedInput } {
    const raw = parseModelArguments(input);
    if (raw.invalid) return raw;
    const parsed = this.#parseInput(input.trim() === "" ? "{}" : input);
    const args = parsed?.result.success ? parsed.result.value : raw.args;
    const issues = this.#findIssues(args, parsed);
    return { args, parsed, invalid: issues && describeIssues(issues) };
  }

  #findIssues(args: unknown, parsed: ParsedInput | undefined): Issues | undefined {
    if (parsed?.result.success === false) return getSchemaIssues(parsed.result.error);
    try {
      if (this.#validator === undefined)
        this.#validator = validatesInput(this.#source) ? null : createValidator(this.#source);
      // The errors lead from the root to the cause.
      const cause = this.#validator?.validate(args).errors.at(-1);
      return cause && [{ message: cause.error, path: cause.instanceLocation.split("/").slice(1) }];
    } catch (error) {
      return getSchemaIssues(error);
    }
  }
}

/** An MCP server's patterns may be in another dialect, or slow. The others can invert a loosened schema. */
const SERVER_KEYWORDS = new Set(["pattern", "format", "oneOf", "not", "if"]);
const SCHEMA_MAPS = new Set(["properties", "patternProperties", "$defs", "definitions"]);
const LITERALS = new Set(["const", "enum", "default", "examples"]);

function createValidator(tool: AnyFunctionTool): Validator {
  const isFromServer = isMcpTool(tool);
  const mapEntries = (object: object, map: (key: string, value: unknown) => unknown): object =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(key, value)]));

  function adaptSchema(schema: unknown): unknown {
    if (Array.isArray(schema)) return schema.map(adaptSchema);
    if (!isRecord(schema)) return schema;
    return mapEntries(schema, (keyword, value) => {
      if (isFromServer && SERVER_KEYWORDS.has(keyword)) return undefined;
      if (SCHEMA_MAPS.has(keyword) && isRecord(value))
        return mapEntries(value, (_, each) => adaptSchema(each));
      // Strict mode turns an optional property into a required nullable one, and its parser drops the null.
      if (keyword === "required" && tool.strict && Array.isArray(value))
        return value.filter((name) => !isNullable((schema as JsonSchema).properties?.[name]));
      return LITERALS.has(keyword) ? structuredClone(value) : adaptSchema(value);
    });
  }
  return new Validator(adaptSchema(tool.parameters ?? {}) as JsonSchema);
}

function isNullable(schema: JsonSchema | boolean | undefined): boolean {
  if (typeof schema !== "object") return false;
  return [schema.type].flat().includes("null") || schema.anyOf?.some(isNullable) === true;
}
