import { Budget } from "./budget.ts";

/** Returns the link-free form of an absolute path: `null` if it has none, `undefined` if it is not known. */
export type PathResolver = (path: string) => string | null | undefined;

/** The members of the bindings that configure an evaluation. All other members are variables. */
export interface EvaluationSettings {
  /** Without it, `within()` is an error. */
  readonly resolvePath?: PathResolver;
  /** Makes a presence test on a `result` that is not a map false, if the field occurs nowhere inside it. */
  readonly allowsNonMapResult?: boolean;
}

/** The state of one evaluation. */
export class Frame extends Budget {
  readonly bindings: Record<string, unknown> & EvaluationSettings;
  /** The variables of the enclosing macros, outermost first. */
  locals: unknown[] = [];
  #variableValues: Map<Program, unknown> | undefined;

  constructor(bindings: object) {
    super();
    this.bindings = bindings as Frame["bindings"];
  }

  /** Runs a named expression at most once, outside the scope of the macros around its use. */
  evaluateVariable(program: Program): unknown {
    this.#variableValues ??= new Map();
    if (this.#variableValues.has(program)) return this.#variableValues.get(program);
    const { locals } = this;
    this.locals = [];
    try {
      const value = program(this);
      this.#variableValues.set(program, value);
      return value;
    } finally {
      this.locals = locals;
    }
  }
}

export type Program = (frame: Frame) => unknown;
