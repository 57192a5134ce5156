import { createRequire } from "node:module";
import { setSqlAnalyzerLoader } from "@checkrein/core/internal/sql";
import { CommanderError, Command as Parser } from "commander";
import { COMMANDS } from "./commands.ts";
import { EXIT, handleOutputErrors, reportError } from "./runtime/exit.ts";
import { escapeLines } from "./runtime/output.ts";
import { registerCommand } from "./runtime/parser.ts";

/** Runs one command line, and returns its exit code. */
export async function main(argv: string[]): Promise<number> {
  handleOutputErrors();
  setSqlAnalyzerLoader(async () => (await import("@checkrein/sql")).loadAnalyzer());
  let code: number = EXIT.ok;
  try {
    const program = createProgram();
    const commandName = argv[0] === "help" ? argv[1] : argv[0];
    for (const [group, commands] of Object.entries(COMMANDS)) {
      for (const [name, { summary, load }] of Object.entries(commands)) {
        const parser = program.command(name).summary(summary).helpGroup(`${group}:`);
        if (name !== commandName) continue;
        registerCommand(parser, (await load()).default, (result) => {
          code = result;
        });
      }
    }
    await program.parseAsync(argv, { from: "user" });
    return code;
  } catch (error) {
    // Commander has already printed its message.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    return reportError(error);
  }
}

function createProgram(): Parser {
  const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
  return new Parser("checkrein")
    .description(
      "Checks an AI agent's tool calls against a policy before they run, and records what happened.",
    )
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(escapeLines(removeOptionValues(text))) })
    .addHelpText("after", "\nFor a command's options and examples:\n  checkrein events --help");
}

/** Keeps the value of a mistyped `--stor=postgres://user:password@host` out of the error. */
function removeOptionValues(message: string): string {
  return message.replace(/(unknown option '[^=\n]*)=.*'/, "$1'").replace(/:\/\/.*'/, "://…'");
}
