/** The default policy file. */
export const DEFAULT_POLICY = "checkrein.yaml";

export interface OptionSpec {
  help: string;
  /** The value's name in the help, such as `FILE`. An option without one is a boolean flag. */
  value?: string;
  short?: string;
  /** The environment variable that is used when the option is absent. */
  env?: string;
  /** In command-line syntax. */
  default?: string;
  required?: true;
  /** The option is repeatable. Repeating any other option is an error. */
  multiple?: true;
  choices?: readonly string[];
  /** An error that it throws is shown after the option's name. */
  parse?(text: string): unknown;
}

/** By camel-case name: `publicUrl` is typed as `--public-url`. */
export type OptionSpecs = Record<string, OptionSpec>;

type SingleValue<Spec> = Spec extends { parse(text: string): infer Parsed }
  ? Parsed
  : Spec extends { choices: readonly (infer Choice)[] }
    ? Choice
    : string;

type OptionValue<Spec> = Spec extends { multiple: true }
  ? SingleValue<Spec>[]
  : Spec extends { required: true } | { default: string }
    ? SingleValue<Spec>
    : Spec extends { value: string }
      ? SingleValue<Spec> | undefined
      : boolean;

export type OptionValues<Specs> = { -readonly [Name in keyof Specs]: OptionValue<Specs[Name]> };

export interface Action<Specs extends OptionSpecs = OptionSpecs> {
  /** The start of its help. The one-line summary is in the table of commands. */
  description: string;
  /** Its arguments, such as `<id>`, `[file]` or `<file...>`. Their number is checked. */
  usage?: string;
  options: Specs;
  /** Whole command lines. */
  examples: [string, ...string[]];
  /** Returns an exit code, or nothing for success. Every command accepts `--json`. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most commands end without a return
  run(options: OptionValues<Specs> & { json: boolean }, args: string[]): Promise<number | void>;
}

export interface Group {
  description: string;
  /** `list` is the default subcommand. */
  subcommands: Record<string, Action>;
}

export type Command = Action | Group;

export function defineCommand<const Specs extends OptionSpecs>(action: Action<Specs>): Action {
  return action as Action;
}
