/**
 * The figures that docs/performance.md shows, by suite and then by their label on that page. Each selects the
 * first row whose `table title > row label > baseline` matches.
 */
export const PUBLISHED_FIGURES: Record<string, Record<string, RegExp>> = {
  evaluate: {
    "A pure decision": /> 30 tools > @casl/,
  },
  guard: {
    "`guard.run` in a turn": /^Allowed.* in a turn > .*default/,
    "In a turn and with a resume key, as an adapter calls it": /^Allowed.* resume key/,
    "`guard.run` outside a turn": /^Allowed.* outside a turn/,
  },
  frameworks: {
    "A LangGraph run": /^LangGraph > `governToolNode`, 10 /,
    "An OpenAI Agents run": /^OpenAI Agents > `governTools`, 10 /,
  },
  middleware: {
    "Time added to LangChain's `createAgent`": /Time added/,
  },
  mcp: {
    "A call through the MCP proxy, over stdio": /> 10 tools, results of 100 B >/,
  },
  memory: {
    "Memory after two million calls": /After 2,000,000/,
  },
  provenance: {
    "Provenance, after 1,000 results": /tool returned > After 1,000 /,
    "Provenance, after 10,000 results": /tool returned > After 10,000 /,
  },
  features: {
    "`shell`, one pipeline": /^In memory > `shell`, 1 /,
    "`shell`, 500 pipelines": /^In memory > `shell`, 500 /,
    "`sql`, one join": /^In memory > `sql`, 1 /,
  },
  redaction: {
    "Redacting 1 MiB of records with every detector": /every detector on > Records >/,
  },
  sqlite: {
    SQLite: /64 callers, 10,000 budgets > Hand-written$/,
    "SQLite, beside group commit": /64 callers, 10,000 budgets > .*group commit/,
    "SQLite, beside bare inserts": /64 callers, 10,000 budgets > Bare/,
    "SQLite, one caller": /One caller.* > Hand-written/,
  },
  postgres: {
    PostgreSQL: /> 10,000 budgets > .*same indexes/,
    "PostgreSQL, beside no indexes": /> 10,000 budgets > .*no indexes/,
    "PostgreSQL, one budget for all callers": /> One budget >/,
    "Round trips, with a cached limit": /A limit, cached/,
    "Round trips in a new process, with a limit, a fact and a key": /a key, cold/,
    "Round trips for a rule over 200 facts": /200 facts, cold/,
  },
  gateway: {
    "Pre-checks, one in each HTTP request": /64 connections > Rate/,
    "The client's `preCheck`": /`preCheck`, 64 at/,
    "The client's `run`": /`run`, 64 at/,
    "The client's `run`, one caller": /`run`, 1 at/,
    "Longest event-loop delay during a 29 MiB result": /event-loop delay.* > A result of 29 MiB/,
  },
  waiters: {
    "A call while 10,000 others wait for approval": /Gateway, 10,000 waiting: another/,
  },
  hook: {
    "A coding agent's hook, before a tool": /claude, before the tool: 3 commands/,
    "The hook, after 100 KB of output": /claude, after the tool: 100 commands/,
  },
  commands: {
    "`checkrein check`": /> `check` >/,
  },
  startup: {
    "Importing `@checkrein/core`": /^Importing/,
  },
  replay: {
    "`replay` of a million calls": /`replay`, calls/,
    "`learn` from a million calls": /`learn`, calls/,
  },
  search: {
    "First search of a million events, SQLite": /on SQLite > An old order/,
    "First search of a million events, PostgreSQL": /on PostgreSQL > An old order/,
  },
  history: {
    "The console's overview of a million events": /> Overview >/,
  },
};
