import { getErrorMessage } from "@checkrein/core/internal/messages";
import { Option, type Command as Parser } from "commander";
import type { Action, Command, OptionSpec, OptionSpecs } from "./command.ts";
import { EXIT, UsageError } from "./exit.ts";

const JSON_OPTION = { json: { help: "print JSON" } };

const toFlag = (name: string): string => `--${name.replace(/[A-Z]/g, (upper) => `-${upper.toLowerCase()}`)}`;

/** Registers `command` with `parser`. `onExit` receives its exit code. */
export function registerCommand(parser: Parser, command: Command, onExit: (code: number) => void): void {
  parser.description(command.description);
  const actions = "subcommands" in command ? Object.values(command.subcommands) : [command];
  const examples = actions.flatMap((action) => action.examples.map((example) => `  ${example}`));
  parser.addHelpText("after", `\nExamples:\n${examples.join("\n")}`);
  if (!("subcommands" in command)) {
    registerAction(parser, command, onExit);
    return;
  }
  for (const [name, action] of Object.entries(command.subcommands)) {
    const child = parser.command(name, { isDefault: name === "list" });
    if (name === "list") {
      // A misspelt subcommand, or one that follows an option, arrives here as an argument.
      child.allowExcessArguments().hook("preAction", () => {
        if (child.args.length === 0) return;
        const names = Object.keys(command.subcommands).join(", ");
        throw new UsageError(
          `The argument after "${parser.name()}" must be one of: ${names}. Options follow it.`,
        );
      });
    }
    registerCommand(child.summary(action.description.replace(/\.(\s.*|$)/s, "")), action, onExit);
  }
}

function registerAction(parser: Parser, action: Action, onExit: (code: number) => void): void {
  const specs: OptionSpecs = { ...JSON_OPTION, ...action.options };
  if (action.usage) parser.arguments(action.usage);
  for (const [name, spec] of Object.entries({ ...action.options, json: specs.json as OptionSpec })) {
    parser.addOption(toOption(name, spec));
  }
  parser.action(async () => {
    const input = parser.opts();
    const values = Object.entries(specs).map(([name, spec]) => [name, readOption(name, spec, input[name])]);
    onExit((await action.run(Object.fromEntries(values), parser.args)) ?? EXIT.ok);
  });
}

function toOption(name: string, spec: OptionSpec): Option {
  const flags = [spec.short && `-${spec.short},`, toFlag(name), spec.value && `<${spec.value}>`];
  const notes = [
    spec.required && "required",
    spec.multiple && "repeatable",
    spec.choices?.join(", "),
    spec.default && `default: ${spec.default}`,
    spec.env && `env: ${spec.env}`,
  ].filter(Boolean);
  const help = notes.length > 0 ? `${spec.help} (${notes.join("; ")})` : spec.help;
  const option = new Option(flags.filter(Boolean).join(" "), help);
  return spec.value ? option.argParser((text, previous: string[] = []) => [...previous, text]) : option;
}

function readOption(name: string, spec: OptionSpec, input: string[] | true | undefined): unknown {
  if (!spec.value || input === true) return input === true;
  const flag = toFlag(name);
  const fallback = (spec.env && process.env[spec.env]) || spec.default;
  const values = (input ?? (fallback ? [fallback] : [])).map((text) => readValue(flag, spec, text));
  if (spec.required && values.length === 0) throw new UsageError(`${flag} is required: ${spec.help}.`);
  if (spec.multiple) return values;
  // Using only the last value would leave agent `a` running after `kill --agent a --agent b`.
  if (values.length > 1) throw new UsageError(`${flag} can be given only once.`);
  return values[0];
}

function readValue(flag: string, { choices, parse }: OptionSpec, text: string): unknown {
  // An unset shell variable produces an empty value, or makes the next flag the value.
  if (text.trim() === "" || /^--[a-z-]+(=|$)/.test(text)) throw new UsageError(`${flag} needs a value.`);
  if (choices && !choices.includes(text)) {
    throw new UsageError(`${flag} must be one of: ${choices.join(", ")}.`);
  }
  try {
    return parse ? parse(text) : text;
  } catch (error) {
    throw new UsageError(`${flag}: ${getErrorMessage(error)}`);
  }
}
