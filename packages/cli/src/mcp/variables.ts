// The variables of Claude Code, Cursor, VS Code and Gemini CLI in an `mcpServers` file.
import { homedir } from "node:os";
import { basename, sep } from "node:path";
import type { Environment } from "./environment.ts";

/** `${NAME}`, `${NAME:-default}`, `${env:NAME}` or `${input:id}`. Other forms are left for a shell. */
const REFERENCE = /\$\{(?:(?:env:)?([A-Za-z_]\w*|\/)(?::-([^}]*))?|((?:input|command|config):[^}]*))\}/g;
/** `$NAME` as a whole value, or after a scheme such as `Bearer`. */
const BARE_REFERENCE = /^(\w+ )?\$([A-Za-z_]\w*)$/;

export class VariableExpander {
  readonly #values: Map<string, string | undefined>;

  constructor(environment: Environment, workspaceDirectory: string) {
    const hostValues = {
      workspaceFolder: workspaceDirectory,
      workspaceFolderBasename: basename(workspaceDirectory),
      userHome: homedir(),
      pathSeparator: sep,
      "/": sep,
    };
    this.#values = new Map(Object.entries({ ...environment, ...hostValues }));
  }

  /** Throws for a variable that has no value, because an empty path or token is seldom harmless. */
  expandText(text: string): string {
    return text.replace(REFERENCE, (_, name: string, fallback?: string, hostReference?: string) => {
      if (hostReference)
        throw new Error(`only an editor can supply \${${hostReference}}. Use \${env:NAME} instead.`);
      const value = this.#values.get(name);
      const expanded = fallback === undefined ? value : value || fallback;
      if (expanded === undefined)
        throw new Error(`the variable ${name} is not set, or is reserved for Checkrein.`);
      return expanded;
    });
  }

  /** For `env` and `headers`, whose values may also be `$NAME`, if that variable is set. */
  expandValues(values: Record<string, string>): Record<string, string> {
    const entries = Object.entries(values).map(([key, text]) => {
      const [, scheme = "", name = ""] = BARE_REFERENCE.exec(text) ?? [];
      const value = this.#values.get(name);
      return [key, value === undefined ? this.expandText(text) : scheme + value];
    });
    return Object.fromEntries(entries);
  }
}
