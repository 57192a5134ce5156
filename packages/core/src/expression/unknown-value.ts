import type { Program } from "./frame.ts";

/** A value that a later evaluation will have. Loops continue past it, so that one evaluation requests them all. */
export class UnknownValueError extends Error {}

/** If the value of `program` is unknown, evaluates `laterPrograms` too, so that theirs are requested with it. */
export function addLookahead(program: Program, laterPrograms: readonly Program[]): Program {
  return (frame) => {
    try {
      return program(frame);
    } catch (error) {
      if (!(error instanceof UnknownValueError)) throw error;
      for (const laterProgram of laterPrograms) {
        try {
          laterProgram(frame);
        } catch {
          // The first operand's error is the result.
        }
      }
      throw error;
    }
  };
}
