import type { ASTNode } from "@marcbachmann/cel-js";
import { type ArithmeticOperator, createCalculator, negateValue, roundToDouble } from "./arithmetic.ts";
import { RELATIONS } from "./comparison.ts";
import { Frame, type Program } from "./frame.ts";
import { FUNCTIONS } from "./functions/index.ts";
import { compilePattern } from "./functions/strings.ts";
import { createLogicalOperator, MACROS, type Macro, requireBoolean, requireOptional } from "./macros.ts";
import { MissingMemberError } from "./missing-member.ts";
import { findMember, type PresenceTest, testMembership } from "./presence.ts";
import { Scope } from "./scope.ts";
import {
  type AccessNode,
  type CallNode,
  CONSTANTS,
  getSourceText,
  getStaticPath,
  getStringLiteral,
  inferTypes,
  isAccess,
  readCall,
  readLiteral,
  SPECIAL_FORMS,
  UnknownFunctionError,
} from "./syntax.ts";
import { addLookahead } from "./unknown-value.ts";
import { createOverloadError, getMember, LazyTable, Optional, TypedMap } from "./values.ts";
import {
  type CompiledVariable,
  resolveReference,
  VARIABLES_ROOT,
  VariableSyntaxError,
  type VariableTable,
} from "./variables.ts";

/** Compiling a pattern costs about as much as evaluating this many nodes. */
const PATTERN_NODE_COUNT = 800;

type ArithmeticNode = Extract<ASTNode, { op: ArithmeticOperator }>;

function isArithmetic(node: ASTNode): node is ArithmeticNode {
  return ["+", "-", "*", "/", "%"].includes(node.op);
}

/**
 * Compiles the CEL library's syntax tree to closures. The library's own evaluator supports neither exact
 * decimals, a work budget, nor maps that have a key named `constructor`.
 */
export class Compiler {
  readonly scope: Scope;
  readonly references = new Map<ASTNode, CompiledVariable>();
  readonly functionNames = new Set<string>();
  readonly #variables: VariableTable;
  #nodeCount = 0;

  constructor(variables: VariableTable) {
    this.#variables = variables;
    this.scope = new Scope(variables);
  }

  compileNode(node: ASTNode): Program {
    this.scope.recordRead(node);
    return this.#buildProgram(node);
  }

  #buildProgram(node: ASTNode): Program {
    this.#nodeCount++;
    const variableName = this.scope.getVariableName(node);
    if (variableName !== undefined) return this.#compileReference(node, variableName);
    if (isArithmetic(node)) {
      const calculate = this.#compileArithmetic(node);
      return (frame) => roundToDouble(calculate(frame));
    }
    switch (node.op) {
      case "value":
        return createConstant(readLiteral(node));
      case "id":
        return this.#compileVariable(node.args);
      case ".":
      case ".?":
      case "[]":
      case "[?]":
        return this.#compileAccess(node);
      case "call":
      case "rcall":
        return this.#compileCall(node);
      case "list": {
        if (node.args.every(({ op }) => op === "value")) return createConstant(node.args.map(readLiteral));
        const items = this.#compileOperands(node.args);
        return (frame) => items.map((item) => item(frame));
      }
      case "map":
        return this.#compileMap(node.args);
      case "?:": {
        const [condition, ifTrue, ifFalse] = this.#compileOperands(node.args) as [Program, Program, Program];
        return (frame) => (requireBoolean(condition(frame)) ? ifTrue(frame) : ifFalse(frame));
      }
      case "||":
      case "&&":
        return createLogicalOperator(
          node.op === "||",
          this.compileNode(node.args[0]),
          this.compileNode(node.args[1]),
        );
      case "!_": {
        const operand = this.compileNode(node.args);
        return (frame) => !requireBoolean(operand(frame));
      }
      case "-_": {
        const operand = this.compileNode(node.args);
        return (frame) => negateValue(operand(frame));
      }
      default:
        return this.#compileRelation(node.op, ...node.args);
    }
  }

  /** An operand's unfetched fact must not hide those of the later operands, or each would cost a round trip. */
  #compileOperands(
    nodes: readonly ASTNode[],
    compile = (node: ASTNode) => this.compileNode(node),
  ): Program[] {
    const { reads } = this.scope;
    const operands = nodes.map((node) => {
      const readCount = reads.length;
      const program = compile(node);
      return { program, readsFacts: reads.slice(readCount).some(([root]) => root === "facts") };
    });
    return operands.map(({ program, readsFacts }, index) => {
      const later = readsFacts ? operands.slice(index + 1).filter((operand) => operand.readsFacts) : [];
      return later.length > 0
        ? addLookahead(
            program,
            later.map((operand) => operand.program),
          )
        : program;
    });
  }

  #compileVariable(name: string): Program {
    const slot = this.scope.findSlot(name);
    if (slot >= 0) return (frame) => frame.locals[slot];
    if (CONSTANTS.has(name)) return createConstant(CONSTANTS.get(name));
    if (name === VARIABLES_ROOT) throw new VariableSyntaxError();
    return (frame) => requirePresent(frame.bindings[name], name);
  }

  /** The definition shares this compiler's scope, so all that it reads counts as read by the expression. */
  #compileReference(node: ASTNode, name: string): Program {
    const variable = this.#variables.getOrCompile(name, (ast) => ({
      ast,
      // A definition that is a path is recorded at each use, with the members that the use selects.
      program: this.scope.withoutLocals(() => this.#buildProgram(ast)),
      types: inferTypes(ast, this.references),
    }));
    this.references.set(node, variable);
    return (frame) => frame.evaluateVariable(variable.program);
  }

  /** `node` must be compiled already. */
  #resolveStringLiteral(node: ASTNode): string | undefined {
    return getStringLiteral(resolveReference(node, this.references));
  }

  /** Only the longest static path of a read is recorded, so the operand of such a path is not. */
  #compileOperand(node: AccessNode): Program {
    return getStaticPath(node) ? this.#buildProgram(node.args[0]) : this.compileNode(node.args[0]);
  }

  #createPresenceTest(operand: ASTNode): PresenceTest {
    return {
      operandSource: getSourceText(operand),
      readsResult: this.scope.getFreePath(operand)?.[0] === "result",
    };
  }

  #compileAccess(node: AccessNode): Program {
    const [operandNode, keyNode] = node.args;
    const isOptional = node.op === ".?" || node.op === "[?]";
    if (isOptional) this.scope.recordPresenceTest(this.scope.getFreePath(node));
    const operand = this.#compileOperand(node);
    const key = typeof keyNode === "string" ? createConstant(keyNode) : this.compileNode(keyNode);
    const test = this.#createPresenceTest(operandNode);
    const source = getSourceText(node);
    const path = this.scope.getFreePath(node);
    const root = this.#findRoot(node);
    return (frame) => {
      const container = operand(frame);
      if (isOptional || container instanceof Optional)
        return new Optional(findMember(container, key(frame), test, frame));
      const member = getMember(container, key(frame), frame);
      if (member !== undefined) return member;
      throw new MissingMemberError(source, { root, path, isFact: container instanceof LazyTable });
    };
  }

  /** Returns the free variable at which a path starts, through computed keys and named expressions. */
  #findRoot(node: ASTNode): string | undefined {
    const definition = this.references.get(node)?.ast;
    if (definition) return this.scope.withoutLocals(() => this.#findRoot(definition));
    return isAccess(node) ? this.#findRoot(node.args[0]) : this.scope.getFreePath(node)?.[0];
  }

  #compileHas(node: ASTNode): Program {
    if (node.op !== ".") throw new SyntaxError("has() takes a field, such as has(args.note)");
    const [operandNode, field] = node.args;
    this.scope.recordRead(node);
    this.scope.recordPresenceTest(this.scope.getFreePath(node));
    const operand = this.#compileOperand(node);
    const test = this.#createPresenceTest(operandNode);
    return (frame) => findMember(operand(frame), field, test, frame) !== undefined;
  }

  /** Intermediate results stay unrounded. */
  #compileArithmetic(node: ArithmeticNode): Program {
    const [left, right] = this.#compileOperands(node.args, (operand) =>
      isArithmetic(operand) ? this.#compileArithmetic(operand) : this.compileNode(operand),
    ) as [Program, Program];
    const calculate = createCalculator(node.op);
    return (frame) => calculate(left(frame), right(frame), frame);
  }

  #compileRelation(operator: keyof typeof RELATIONS, leftNode: ASTNode, rightNode: ASTNode): Program {
    const [left, right] = this.#compileOperands([leftNode, rightNode]) as [Program, Program];
    const field = operator === "in" ? this.#resolveStringLiteral(leftNode) : undefined;
    const containerPath = this.scope.getFreePath(rightNode);
    if (field !== undefined && containerPath) {
      const path = [...containerPath, field];
      this.scope.recordPresenceTest(path);
      let isSelected: boolean | undefined;
      const test = {
        ...this.#createPresenceTest(rightNode),
        isFieldSelected: () => (isSelected ??= this.scope.isRead(path)),
      };
      return (frame) => testMembership(right(frame), field, test, frame);
    }
    const relate = RELATIONS[operator];
    return (frame) => {
      const [leftValue, rightValue] = [left(frame), right(frame)];
      // `args.?role != "admin"` would otherwise be true for every role.
      if (leftValue instanceof Optional !== rightValue instanceof Optional)
        throw createOverloadError(operator, leftValue, rightValue);
      return relate(leftValue, rightValue, frame);
    };
  }

  #compileMap(entryNodes: [ASTNode, ASTNode][]): Program {
    const entries = entryNodes.map(
      ([key, value]) => [this.compileNode(key), this.compileNode(value)] as const,
    );
    return (frame) => {
      const map = new TypedMap();
      for (const [key, value] of entries) map.addEntry(key(frame), value(frame));
      return map;
    };
  }

  #compileCall(node: CallNode): Program {
    const { signature, operands } = readCall(node);
    const [first, second, third] = operands as [ASTNode, ASTNode, ASTNode];
    if (signature === SPECIAL_FORMS.has) return this.#compileHas(first);
    if (signature === SPECIAL_FORMS.bind) return this.#compileBind(first, second, third);
    if (signature === SPECIAL_FORMS.or || signature === SPECIAL_FORMS.orValue)
      return this.#compileFallback(first, second, signature === SPECIAL_FORMS.orValue);
    const macro = MACROS.get(signature);
    if (macro) return this.#compileMacro(macro, first, operands.slice(1));

    const run = FUNCTIONS.get(signature)?.run;
    if (!run) throw new UnknownFunctionError(node.args[0], signature);
    this.functionNames.add(node.args[0]);
    const programs = this.#compileOperands(operands);
    if (node.args[0] === "matches") this.#checkPattern(this.#resolveStringLiteral(second));
    const call: Program = (frame) =>
      run(
        programs.map((program) => program(frame)),
        frame,
      );
    // Constant folding reports an error such as duration("1d") at load. `within` depends on the file system.
    const isConstant = node.args[0] !== "within" && operands.every(({ op }) => op === "value");
    return isConstant ? createConstant(call(new Frame({}))) : call;
  }

  /** A literal pattern is checked at load. Any other may be compiled in each iteration of a loop. */
  #checkPattern(literal: string | undefined): void {
    if (literal === undefined) this.#nodeCount += PATTERN_NODE_COUNT;
    else compilePattern(literal);
  }

  /** `or` and `orValue` evaluate their argument only if the receiver is empty. */
  #compileFallback(receiverNode: ASTNode, fallbackNode: ASTNode, unwraps: boolean): Program {
    const [receiver, fallback] = [this.compileNode(receiverNode), this.compileNode(fallbackNode)];
    return (frame) => {
      const optional = requireOptional(receiver(frame));
      if (optional.value !== undefined) return unwraps ? optional.value : optional;
      return unwraps ? fallback(frame) : requireOptional(fallback(frame));
    };
  }

  #compileBind(variable: ASTNode, valueNode: ASTNode, bodyNode: ASTNode): Program {
    const value = this.compileNode(valueNode);
    const [slot, body] = this.scope.withLocals([variable], () => this.compileNode(bodyNode));
    return (frame) => {
      frame.locals[slot] = value(frame);
      return body(frame);
    };
  }

  #compileMacro(macro: Macro, rangeNode: ASTNode, operands: ASTNode[]): Program {
    const range = this.compileNode(rangeNode);
    const nodeCountBefore = this.#nodeCount;
    const [slot, bodies] = this.scope.withLocals(operands.slice(0, macro.variableCount), () =>
      operands.slice(macro.variableCount).map((body) => this.compileNode(body)),
    );
    const stepsPerIteration = 1 + ((this.#nodeCount - nodeCountBefore) >> 3);
    return (frame) => {
      const [items = [], pairedValues] = macro.listValues(range(frame), frame);
      const enterIteration = (index: number): Frame => {
        frame.spendSteps(stepsPerIteration);
        frame.locals[slot] = items[index];
        if (pairedValues) frame.locals[slot + 1] = pairedValues[index];
        return frame;
      };
      return macro.run({ items, enterIteration }, bodies as [Program, Program?]);
    };
  }
}

function createConstant(value: unknown): Program {
  return () => value;
}

function requirePresent(value: unknown, source: string): unknown {
  if (value === undefined) throw new RangeError(`${source} is missing`);
  return value;
}
