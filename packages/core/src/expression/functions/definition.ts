import type { Frame } from "../frame.ts";
import { createOverloadError, getTypeName, normalizeInteger } from "../values.ts";

/** A method's receiver is its first operand. */
export type Implementation = (operands: unknown[], frame: Frame) => unknown;

/** A signature names its operands in order: `size(a)`, `a.split(b, c)`. */
export type Definition = [signature: string, returnType: string | undefined, run: Implementation];

interface OperandTypes {
  string: string;
  int: bigint;
  double: number;
  bytes: Uint8Array;
  list: unknown[];
}

type Operands<Types> = { [Index in keyof Types]: OperandTypes[Types[Index] & keyof OperandTypes] };

/** Defines a function with fixed operand types. It checks them, and charges for a scan of each string. */
export function defineFunction<const Types extends readonly (keyof OperandTypes)[]>(
  signature: string,
  operandTypes: Types,
  returnType: string,
  run: (operands: Operands<Types>, frame: Frame) => unknown,
): Definition {
  const checkAndRun: Implementation = (operands, frame) => {
    const converted = operands.map((operand, index) => {
      const type = operandTypes[index];
      let value = type === "int" ? normalizeInteger(operand) : operand;
      if (type === "double" && typeof value === "bigint") value = Number(value);
      if (getTypeName(value) !== type)
        throw createOverloadError(`${getFunctionName(signature)}()`, ...operands);
      if (typeof value === "string" || value instanceof Uint8Array) frame.spendOnScan(value.length);
      return value;
    });
    return run(converted as unknown as Operands<Types>, frame);
  };
  return [signature, returnType, checkAndRun];
}

export function getFunctionName(signature: string): string {
  return /\w+(?=\()/.exec(signature)?.[0] ?? signature;
}
