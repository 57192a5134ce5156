import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { FUNCTIONS } from "./functions/index.ts";
import { MACROS } from "./macros.ts";
import { getTypeName, requireFinite, Type } from "./values.ts";

export type CallNode = Extract<ASTNode, { op: "call" | "rcall" }>;
export type AccessNode = Extract<ASTNode, { op: "." | ".?" | "[]" | "[?]" }>;

const TYPE_NAMES = "bool bytes double int list map null_type optional_type string type".split(" ");
const OPERAND_NAMES = ["a", "b", "c", "d", "e", "..."];

export const CONSTANTS: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ...TYPE_NAMES.map((name): [string, Type] => [name, new Type(name)]),
  ["google", { protobuf: { Timestamp: new Type("timestamp"), Duration: new Type("duration") } }],
]);

/** The signatures of the calls that do not evaluate all their operands first. */
export const SPECIAL_FORMS = {
  has: "has(a)",
  bind: "cel.bind(a, b, c)",
  or: "a.or(b)",
  orValue: "a.orValue(b)",
} as const;

const SIGNATURES = [...Object.values(SPECIAL_FORMS), ...MACROS.keys(), ...FUNCTIONS.keys()];
/** Such as `math.abs`, which parses as a method of a variable named `math`. */
const QUALIFIED_NAMES = new Set(SIGNATURES.flatMap((signature) => /^\w{2,}\.\w+/.exec(signature) ?? []));

export class UnknownFunctionError extends SyntaxError {
  readonly signature: string;
  readonly knownSignatures: readonly string[] = SIGNATURES;

  constructor(name: string, signature: string) {
    super(`There is no function ${name} with the signature ${signature}`);
    this.signature = signature;
  }
}

const environment = new Environment({
  enableOptionalTypes: true,
  limits: { maxListElements: 50_000, maxMapEntries: 50_000 },
});

export function parseSource(source: string): ASTNode {
  return environment.parse(source).ast;
}

export function getSourceText(node: ASTNode): string {
  return node.input.slice(node.start, node.end);
}

/** Returns the key of a call in `FUNCTIONS` or `MACROS`. A method's receiver is its first operand. */
export function readCall(node: CallNode): { signature: string; operands: ASTNode[] } {
  const formatSignature = (name: string, operands: ASTNode[], start = 0): string =>
    `${name}(${OPERAND_NAMES.slice(start, operands.length).join(", ")})`;
  if (node.op === "call") return { signature: formatSignature(...node.args), operands: node.args[1] };
  const [name, receiver, rest] = node.args;
  if (receiver.op === "id" && QUALIFIED_NAMES.has(`${receiver.args}.${name}`))
    return { signature: formatSignature(`${receiver.args}.${name}`, rest), operands: rest };
  const operands = [receiver, ...rest];
  return { signature: formatSignature(`a.${name}`, operands, 1), operands };
}

export function readLiteral(node: ASTNode): unknown {
  const value: unknown = node.args;
  if (typeof value === "number") return requireFinite(value);
  // The parser keeps only the low byte of a non-ASCII character, where CEL specifies its UTF-8 encoding.
  if (value instanceof Uint8Array)
    return parseSource(Buffer.from(getSourceText(node)).toString("latin1")).args;
  // An unsigned literal, such as 5u, is read as an int.
  return typeof value === "object" && value !== null ? value.valueOf() : value;
}

export function isAccess(node: ASTNode): node is AccessNode {
  return node.op === "." || node.op === ".?" || node.op === "[]" || node.op === "[?]";
}

/** Returns the segments of `args.a["b"]` or `args.?a`, if the node is only such a path. */
export function getStaticPath(node: ASTNode): string[] | undefined {
  if (node.op === "id") return [node.args];
  if (!isAccess(node)) return undefined;
  const [operand, key] = node.args;
  const name = typeof key === "string" ? key : getStringLiteral(key);
  const path = name === undefined ? undefined : getStaticPath(operand);
  return path && name !== undefined ? [...path, name] : undefined;
}

export function getStringLiteral(node: ASTNode | undefined): string | undefined {
  return node?.op === "value" && typeof node.args === "string" ? node.args : undefined;
}

const VARIABLE_TYPES: ReadonlyMap<string, string> = new Map([
  ...["tool", "agent", "tenant", "user", "channel", "conversation", "input", "risk"].map(
    (name) => [name, "string"] as const,
  ),
  ...["args", "context", "facts", "approver"].map((name) => [name, "map"] as const),
  ["amount", "double"],
  ["labels", "list"],
  ["now", "timestamp"],
]);

/** Returns every type that the node can have according to its syntax, or `undefined` for any type. */
export function inferTypes(
  node: ASTNode,
  references: ReadonlyMap<ASTNode, { types: readonly string[] | undefined }>,
): readonly string[] | undefined {
  if (references.has(node)) return references.get(node)?.types;
  const toTypeList = (type: string | undefined): string[] | undefined =>
    type === undefined ? undefined : [type];
  switch (node.op) {
    case "value":
      return [getTypeName(node.args)];
    case "id":
      return toTypeList(VARIABLE_TYPES.get(node.args));
    case "list":
    case "map":
      return [node.op];
    case "call":
    case "rcall": {
      const { signature } = readCall(node);
      return toTypeList(
        signature === SPECIAL_FORMS.has
          ? "bool"
          : (FUNCTIONS.get(signature) ?? MACROS.get(signature))?.returnType,
      );
    }
    case "?:": {
      const [ifTrue, ifFalse] = [inferTypes(node.args[1], references), inferTypes(node.args[2], references)];
      return ifTrue && ifFalse && [...new Set([...ifTrue, ...ifFalse])];
    }
    case "+":
      return ["double", "int", "string", "list", "timestamp", "duration"];
    case "-":
    case "-_":
      return ["double", "int", "timestamp", "duration"];
    case "*":
    case "/":
    case "%":
      return ["double", "int"];
    case ".?":
    case "[?]":
      return ["optional_type"];
    case ".":
    case "[]":
      return inferTypes(node.args[0], references)?.includes("optional_type") ? ["optional_type"] : undefined;
    default:
      return ["bool"];
  }
}
