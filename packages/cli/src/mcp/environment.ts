// What a server that Checkrein starts may read of Checkrein's environment.

export type Environment = Record<string, string | undefined>;

const SECRET_VARIABLES = ["CHECKREIN_KEY", "CHECKREIN_REVIEWER_KEY", "CHECKREIN_MCP_TOKEN"];

/** What a process needs in order to find its programs, files, locale, display and network. */
const BASE_VARIABLE = new RegExp(
  `^(?:${[
    "PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\\w+|TMPDIR|TMP|TEMP|XDG_\\w+_(?:HOME|DIRS?)",
    "DISPLAY|WAYLAND_DISPLAY|XAUTHORITY",
    "(?:HTTPS?|ALL|NO)_PROXY|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE",
    "APPDATA|LOCALAPPDATA|HOMEDRIVE|HOMEPATH|USERNAME|USERPROFILE|SYSTEMDRIVE|SYSTEMROOT|WINDIR|COMSPEC|PATHEXT",
    "PROCESSOR_ARCHITECTURE|PROGRAMDATA|PROGRAMFILES|PROGRAMFILES\\(X86\\)",
  ].join("|")})$`,
  "i",
);

/**
 * This process's environment without its own variables, and without any other that equals one of its secrets or
 * opens its store, whether an option or a variable specifies them. A server with access to the store could
 * approve its own calls.
 */
export function getServerEnvironment(secrets: (string | undefined)[] = [], store?: string): Environment {
  const databases = [store, process.env.CHECKREIN_STORE].filter((location) => location?.includes("://"));
  const hiddenValues = new Set([
    ...secrets,
    ...databases,
    ...SECRET_VARIABLES.map((name) => process.env[name] || undefined),
  ]);
  const variables = Object.entries(process.env).filter(
    ([name, value]) =>
      !/^CHECKREIN_/i.test(name) &&
      !hiddenValues.has(value) &&
      !(databases.length > 0 && name === "PGPASSWORD"),
  );
  return Object.fromEntries(variables);
}

/** What each of several servers inherits. Any other variable may be another server's secret. */
export function pickBaseVariables(environment: Environment): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => BASE_VARIABLE.test(name)));
}
