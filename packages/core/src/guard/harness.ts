import { isNonBlank } from "../model/call.ts";
import { BlockedError, SetupError } from "../model/errors.ts";
import { requireKnownOptions } from "../model/known-keys.ts";
import { isRecord } from "../util/json.ts";
import type { Guard } from "./guard.ts";
import type { Harness, HarnessOptions } from "./harness-types.ts";
import type { Args } from "./lifecycle.ts";
import type { Runtime } from "./runtime.ts";
import type { Schema } from "./schema.ts";
import { getCurrentIdentity } from "./scope.ts";

type Method = (this: unknown, ...params: unknown[]) => unknown;
/** Only a decorator reads `name`. */
type NamedOptions = HarnessOptions & { name?: string };

/** The guard that a function is harnessed by. */
interface HarnessOwner extends Pick<Runtime, "engine" | "agent"> {
  run: Guard["run"];
}

const NO_INPUT = 'It has no input. Make it inside guard.turn({ input: "what the user asked" }, () => …).';

/** `harness` in each of its forms: on a function, with a name, and as either kind of decorator. */
export function createHarness(owner: HarnessOwner): Harness {
  const harness = (
    first: unknown,
    second?: unknown,
    third?: unknown,
    decoratorOptions: NamedOptions = {},
  ): unknown => {
    if (typeof first === "string")
      return wrapFunction(owner, first, second, third as HarnessOptions | undefined);
    // With `experimentalDecorators`: (prototype, name, descriptor).
    if (typeof second === "string" && isRecord(third)) {
      return {
        ...third,
        value: wrapFunction(owner, decoratorOptions.name ?? second, third.value, decoratorOptions),
      };
    }
    if (typeof first !== "function") {
      if (!isRecord(first) || second !== undefined)
        throw new SetupError("harness takes a function, or decorates a method.");
      return (a: unknown, b: unknown, c: unknown) => harness(a, b, c, first);
    }
    const isMethod = isRecord(second) && second.kind === "method";
    // An earlier decorator may have replaced the method with a function of another name.
    const ownName = isMethod && typeof second.name === "string" ? second.name : first.name;
    const name = decoratorOptions.name ?? ownName.replace(/^(bound )+|^#/, "");
    return wrapFunction(
      owner,
      name,
      first,
      isMethod ? decoratorOptions : (second as HarnessOptions | undefined),
    );
  };
  return ((first: unknown, second?: unknown, third?: unknown) => harness(first, second, third)) as Harness;
}

interface HarnessedFunction {
  owner: HarnessOwner;
  tool: string;
  handler: Method;
  options: NamedOptions;
}

const harnessedFunctions = new WeakMap<object, HarnessedFunction>();

/**
 * If `candidate` is harnessed, returns how to call it for a call of `tool` that `runtime` has authorized. Only that
 * guard's own harness of that tool is skipped, since any other has rules that have not been evaluated.
 */
export function resolveHarnessed(
  candidate: object,
  { engine, agent }: Runtime,
  tool: string,
): { callHandler(args: Args): unknown; schema: Schema | undefined } | undefined {
  const harnessed = harnessedFunctions.get(candidate);
  if (!harnessed) return undefined;
  const { owner, handler, options } = harnessed;
  const isAuthorized = owner.engine === engine && owner.agent === agent && harnessed.tool === tool;
  const target = isAuthorized ? handler : (candidate as Method);
  return {
    callHandler: (args) => target(...(options.params?.map((name) => args[name]) ?? [args])),
    schema: options.schema,
  };
}

function wrapFunction(
  owner: HarnessOwner,
  tool: string,
  handler: unknown,
  options: NamedOptions = {},
): Method {
  if (typeof handler !== "function") throw new SetupError("harness takes a function, or decorates a method.");
  if (!tool) throw new SetupError('This function has no name to be the tool\'s. Use harness("name", fn).');
  requireKnownOptions("harness", options, ["params", "schema", "needsApproval", "risk", "name"]);
  const { params: names, risk, schema, needsApproval } = options;

  async function harnessed(this: unknown, ...params: unknown[]): Promise<unknown> {
    const args = names ? Object.fromEntries(names.map((name, i) => [name, params[i]])) : params[0];
    const invalid =
      findUnnamedParameter(params, names) ?? (isNonBlank(getCurrentIdentity()?.input) ? undefined : NO_INPUT);
    const toParameters = (evaluatedArgs: Args): unknown[] => {
      // Only in `off` mode does an invalid call get this far.
      if (findUnnamedParameter(params, names)) return params;
      if (names) return names.map((name) => evaluatedArgs[name]);
      return args === undefined && Object.keys(evaluatedArgs).length === 0 ? [] : [evaluatedArgs];
    };
    const outcome = await owner.run(
      { tool, args: args as Args, risk },
      (evaluatedArgs) => (handler as Method).apply(this, toParameters(evaluatedArgs)),
      { schema, needsApproval, invalid },
    );
    if (outcome.verdict !== "allow")
      throw new BlockedError({ ...outcome, tool, ran: outcome.verdict === "withhold" });
    if ("error" in outcome) throw outcome.error;
    return outcome.result;
  }
  harnessedFunctions.set(harnessed, { owner, tool, handler: handler as Method, options });
  return Object.defineProperty(harnessed, "name", { value: tool });
}

/** A parameter without a name cannot be evaluated. */
function findUnnamedParameter(params: unknown[], names: readonly string[] | undefined): string | undefined {
  const extra = params.slice(names?.length ?? 1).some((param) => param !== undefined);
  const positional = !names && params[0] !== undefined && !isRecord(params[0]);
  if (!extra && !positional) return undefined;
  return "It has a parameter with no name. Pass one object, or name each parameter in harness's `params` option.";
}
