import { isDeepStrictEqual } from "node:util";
import type { ToolSummary } from "@checkrein/core";
import type { ToolDefinition } from "@checkrein/core/adapter";
import { describeIssues, isRecord } from "@checkrein/core/internal";
import { mapBigints } from "../protocol/bigints.ts";
import type { Fields } from "../protocol/messages.ts";
import { getValidator, type Validator } from "./validators.ts";

/** The guard blocks deeper arguments. */
const MAX_DEPTH = 64;

type Path = (string | number)[];
type RuleReads = Pick<ToolSummary, "readsArgument">;

interface Issue {
  message: string;
  path?: Path;
}

/** A tool's `inputSchema`. */
export class InputSchema {
  readonly json: unknown;
  readonly #validators = new Map<unknown, Validator>();
  #rootSchemas: Fields[] | undefined;
  #mayHaveDefaults: boolean | undefined;

  constructor(json: unknown) {
    this.json = json;
  }

  /**
   * Validates `input`, and adds each default that a rule reads, so that the rule evaluates the value that will
   * run. No other default is added: a server may treat an explicit default differently from an absent argument.
   */
  parseArguments(input: unknown, rules: RuleReads): { args: unknown; invalid?: string } {
    const issue = this.#findIssue(input);
    if (issue) return { args: input, invalid: describeIssues([issue]) };
    // Most schemas have no default, and the search for one copies the arguments and validates each branch of a union.
    this.#mayHaveDefaults ??= JSON.stringify(mapBigints(this.json ?? {}, Number)).includes('"default":');
    return { args: this.#mayHaveDefaults ? this.#addDefaults([this.json], input, [], rules, []) : input };
  }

  /** The Standard Schema with which the guard validates a reviewer's edit. */
  toEditSchema(getRules: () => RuleReads): ToolDefinition["schema"] {
    const validate = (value: unknown): { value: unknown } | { issues: Issue[] } => {
      const issue = this.#findIssue(value);
      if (issue) return { issues: [issue] };
      // An edit runs as written, so the server would apply a default that the rules did not evaluate.
      const isComplete = isDeepStrictEqual(this.#addDefaults([this.json], value, [], getRules(), []), value);
      return isComplete ? { value } : { issues: [{ message: "an argument that has a default is left out" }] };
    };
    return { "~standard": { validate } };
  }

  #findIssue(args: unknown): Issue | undefined {
    const error = this.#validate(this.json, args);
    if (!error) return this.#findCaseMismatch([this.json], args, []);
    const { message = "is not valid", instancePath, params } = error;
    return {
      message,
      path: instancePath
        .split("/")
        .slice(1)
        .concat(params.additionalProperty ?? []),
    };
  }

  #validate(schema: unknown, value: unknown): ReturnType<Validator> {
    let validator = this.#validators.get(schema);
    if (!validator) {
      validator = getValidator(
        schema === this.json ? schema : embedSubschema(this.json as Fields, schema),
        "input",
      );
      this.#validators.set(schema, validator);
    }
    return validator(value);
  }

  /** `schemas`, and those that they include through a local `$ref`, `allOf` or a selected branch of a union. */
  #expandSchemas(schemas: unknown[], isSelected: (branch: unknown) => boolean = () => true): Fields[] {
    const expanded = new Set(schemas.filter(isRecord));
    // Iteration also visits the members that are added during it.
    for (const { $ref, allOf, anyOf, oneOf } of expanded) {
      const branches = [anyOf, oneOf].flat().filter(isRecord).filter(isSelected);
      for (const schema of [this.#resolveReference($ref), allOf, branches].flat()) {
        if (isRecord(schema)) expanded.add(schema);
      }
    }
    return [...expanded];
  }

  #resolveReference(reference: unknown): unknown {
    if (typeof reference !== "string" || !/^#(?:\/|$)/.test(reference)) return undefined;
    const steps = reference.split("/").slice(1);
    return steps.reduce(
      (node, step) => Object(node)[step.replaceAll("~1", "/").replaceAll("~0", "~")],
      this.json,
    );
  }

  /** `enclosingDefaults` are the schemas whose default contains `value`. They end a recursive default. */
  #addDefaults(
    schemas: unknown[],
    value: unknown,
    path: Path,
    rules: RuleReads,
    enclosingDefaults: Fields[],
  ): unknown {
    if (!isContainer(value) || path.length >= MAX_DEPTH || !rules.readsArgument(path)) return value;
    const expanded = this.#expandSchemas(schemas, (branch) => !this.#validate(branch, value));
    if (expanded.length === 0) return value;
    const fillMember = (key: string | number, member: unknown): unknown => {
      const memberSchemas = listMemberSchemas(expanded, key);
      const memberPath = [...path, key];
      if (member !== undefined)
        return this.#addDefaults(memberSchemas, member, memberPath, rules, enclosingDefaults);
      if (!rules.readsArgument(memberPath)) return undefined;
      const source = this.#expandSchemas(memberSchemas).find((schema) => this.#hasUsableDefault(schema));
      if (!source || enclosingDefaults.includes(source)) return undefined;
      return this.#addDefaults(memberSchemas, source.default, memberPath, rules, [
        ...enclosingDefaults,
        source,
      ]);
    };
    if (Array.isArray(value)) return value.map((item, index) => fillMember(index, item));
    const members = new Map(Object.entries(value));
    for (const name of new Set([...members.keys(), ...listPropertyNames(expanded)])) {
      const member = fillMember(name, members.get(name));
      if (member !== undefined) members.set(name, member);
    }
    return Object.fromEntries(members);
  }

  /** A default of null, or one that its own schema rejects, means "absent". A rounded integer is not sent either. */
  #hasUsableDefault(schema: Fields): boolean {
    const isRounded = Number.isInteger(schema.default) && !Number.isSafeInteger(schema.default);
    return schema.default != null && !isRounded && !this.#validate(schema, schema.default);
  }

  /** Some parsers, such as Go's, accept `Amount` for the `amount` that a rule read or found absent. */
  #findCaseMismatch(schemas: unknown[], value: unknown, path: Path): Issue | undefined {
    if (!isContainer(value) || path.length >= MAX_DEPTH || schemas.length === 0) return undefined;
    const expanded = path.length === 0 ? this.#getRootSchemas() : this.#expandSchemas(schemas);
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const name = typeof key === "string" ? findOtherSpelling(expanded, key) : undefined;
      if (name !== undefined) return { message: `must be spelt ${name}`, path: [...path, key] };
      const issue =
        isContainer(member) &&
        this.#findCaseMismatch(listMemberSchemas(expanded, key), member, [...path, key]);
      if (issue) return issue;
    }
    return undefined;
  }

  #getRootSchemas(): Fields[] {
    this.#rootSchemas ??= this.#expandSchemas([this.json]);
    return this.#rootSchemas;
  }
}

/** A schema that is equivalent to `subschema`, and whose references resolve against `root`. */
function embedSubschema(root: Fields, subschema: unknown): Fields {
  const { $schema, ...keywords } = root;
  const $id = "urn:checkrein:root";
  const embedded = { ...keywords, $id, $defs: { ...Object(root.$defs), "checkrein-target": subschema } };
  return { $schema, $defs: { embedded }, $ref: `${$id}#/$defs/checkrein-target` };
}

/** A client in the same process can also pass dates and binary data, which have no members. */
function isContainer(value: unknown): value is Fields | unknown[] {
  return Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]";
}

function listPropertyNames(schemas: Fields[]): string[] {
  return schemas.flatMap(({ properties }) => (isRecord(properties) ? Object.keys(properties) : []));
}

/** The schemas of the array item or the property at `key`. */
function listMemberSchemas(schemas: Fields[], key: string | number): Fields[] {
  const getMemberSchema = ({ properties, additionalProperties, prefixItems, items }: Fields): unknown => {
    if (typeof key === "number") return [prefixItems, items].find(Array.isArray)?.[key] ?? items;
    return isRecord(properties) && Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  };
  return schemas.map(getMemberSchema).filter(isRecord);
}

/** Returns the declared property that differs from an undeclared `key` only in case. */
function findOtherSpelling(schemas: Fields[], key: string): string | undefined {
  if (schemas.some(({ properties }) => isRecord(properties) && Object.hasOwn(properties, key)))
    return undefined;
  return listPropertyNames(schemas).find((declared) => foldCase(declared) === foldCase(key));
}

function foldCase(name: string): string {
  return name.toLowerCase().toUpperCase();
}
