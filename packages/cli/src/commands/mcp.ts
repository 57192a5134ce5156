import { createGuard, type Guard, loadPolicy } from "@checkrein/core";
import { findStatefulRule, parseDuration } from "@checkrein/core/internal/engine";
import { type ProxyOptions, proxyHttp, proxyStdio } from "@checkrein/mcp/proxy";
import { getServerEnvironment } from "../mcp/environment.ts";
import type { ServerSelection } from "../mcp/server-definitions.ts";
import { parsePort, waitForSignal } from "../operations/server-process.ts";
import { DEFAULT_POLICY, defineCommand, type OptionSpecs, type OptionValues } from "../runtime/command.ts";
import { EXIT, UsageError } from "../runtime/exit.ts";
import { escapeLines, formatJsonLine, print, printNote } from "../runtime/output.ts";
import { readTarget, type Target, targetOptions, withStore } from "../runtime/target.ts";

const DEFAULT_LOCK = "checkrein.lock.json";

const mcpOptions = {
  policy: { value: "FILE", help: "the policy (default: checkrein.yaml; env: CHECKREIN_POLICY)" },
  ...targetOptions,
  store: {
    value: "PATH_OR_URL",
    help: "a SQLite file or a postgres:// URL; without one nothing is persisted (env: CHECKREIN_STORE)",
  },
  agent: { value: "NAME", help: "the agent, if the policy or the key has several" },
  tenant: { value: "ID", help: "the tenant that the calls are made for" },
  user: { value: "ID", help: "the user that the calls are made for" },
  conversation: { value: "ID", help: "keeps facts and labels across connections" },
  channel: { value: "NAME", help: "the channel, for grants" },
  trust: {
    value: "TIER",
    choices: ["trusted", "limited", "sandboxed"],
    help: "makes the server's tools low, medium or high risk; without it, their names decide",
  },
  approver: {
    value: "WHO",
    choices: ["queue", "defer", "client"],
    help: "who answers a pending approval; the queue if there is a store or a gateway",
  },
  reviewerKey: {
    value: "KEY",
    env: "CHECKREIN_REVIEWER_KEY",
    help: "sends the client's answers to a gateway",
  },
  turnIdle: {
    value: "DURATION",
    default: "30s",
    parse: parseDuration,
    help: "the idle time that ends a turn",
  },
  turnLongest: { value: "DURATION", default: "5m", parse: parseDuration, help: "the age that ends a turn" },
  server: { value: "URL", help: "a streamable HTTP server, in place of a command" },
  header: {
    value: "NAME:VALUE",
    env: "CHECKREIN_MCP_HEADER",
    multiple: true,
    parse: parseHeader,
    help: "sent to that server",
  },
  servers: { value: "FILE", help: "every server of an mcpServers file, with tools named server__tool" },
  lock: {
    value: "FILE",
    help: `block each tool whose definition is not the one in this file (for mcp lock, default: ${DEFAULT_LOCK})`,
  },
  check: { help: "with mcp lock, write nothing, and exit with 1 if there is a difference" },
  port: {
    value: "N",
    parse: parsePort,
    help: "serve streamable HTTP at /mcp, and not stdio; 0 selects a free port",
  },
  host: {
    value: "ADDRESS",
    help: "where to listen (default: 127.0.0.1); any other than loopback needs --token",
  },
  allowHost: { value: "NAME", multiple: true, help: "another name that Host and Origin may contain" },
  token: {
    value: "SECRET",
    env: "CHECKREIN_MCP_TOKEN",
    help: "the bearer token that HTTP clients must send",
  },
  json: {
    help: "with --port, print { url } as one line of JSON once it listens; with mcp lock, print the changes",
  },
} as const satisfies OptionSpecs;

type Options = OptionValues<typeof mcpOptions>;

export default defineCommand({
  description:
    "Run a proxy that checks each tool call before it reaches an MCP server. Put the server's command after --. " +
    "`checkrein mcp lock`, with the same options, shows how the tools' definitions have changed, and records them.",
  usage: "[command...]",
  options: mcpOptions,
  examples: [
    "checkrein mcp --policy checkrein.yaml -- npx -y @modelcontextprotocol/server-filesystem ~/notes",
    "checkrein mcp --store checkrein.db --user ana --trust limited --server https://mcp.example.com/mcp",
    "CHECKREIN_KEY=… checkrein mcp --url http://127.0.0.1:8787 --port 8788 -- python server.py",
    "checkrein mcp lock --servers .mcp.json --lock checkrein.lock.json",
    "checkrein mcp --servers .mcp.json --lock checkrein.lock.json --store checkrein.db",
  ],
  async run(options, args) {
    const { tenant, user, conversation, channel, trust, port, host, allowHost, token } = options;
    if (port === undefined && (host || allowHost.length > 0)) {
      throw new UsageError("--host and --allow-host are for HTTP, so they need --port.");
    }
    const targetName =
      options.store ?? options.url ?? (process.env.CHECKREIN_STORE || process.env.CHECKREIN_URL);
    const target = targetName ? readTarget(options) : undefined;
    // `lock` is an argument, so that it accepts the proxy's whole command line.
    if (args[0] === "lock") {
      const { updateLock } = await import("../mcp/update-lock.ts");
      return updateLock(
        options.lock ?? DEFAULT_LOCK,
        await readServers(options, args.slice(1), target),
        options,
      );
    }
    if (options.check) throw new UsageError("--check is for `checkrein mcp lock`.");
    const proxyOptions: ProxyOptions = {
      ...(await readServers(options, args, target)),
      lock: options.lock ? await (await import("../mcp/lock-file.ts")).readLockFile(options.lock) : undefined,
      trust,
      identity: { tenant, user, conversation, channel },
      turnIdleMs: options.turnIdle,
      turnLongestMs: options.turnLongest,
      onError: ({ message }) => printWarning(message),
    };

    return withGuard(options, target, async (guard) => {
      const stopped = waitForSignal();
      if (port !== undefined) {
        const { url, close } = await proxyHttp(guard, {
          ...proxyOptions,
          port,
          host,
          allowedHosts: allowHost,
          token,
        });
        print(options.json ? formatJsonLine({ url }) : `The proxy is listening on ${url}`);
        await stopped;
        await close();
        return EXIT.ok;
      }
      const { ended, close } = await proxyStdio(guard, proxyOptions);
      void stopped.then(close);
      const failureReason = await ended;
      if (failureReason) printWarning(failureReason);
      return failureReason ? EXIT.failed : EXIT.ok;
    });
  },
});

function printWarning(message: string): void {
  printNote(`checkrein: ${escapeLines(message)}`);
}

function parseHeader(text: string): [name: string, value: string] {
  const [, name, value] = /^\s*([\w-]+)\s*:\s*([ -~]*?)\s*$/.exec(text) ?? [];
  // The value is not quoted, because it usually contains a secret.
  if (name === undefined || value === undefined) throw new Error('write it as "Name: value", in ASCII.');
  return [name, value];
}

async function readServers(
  options: Options,
  [command, ...args]: string[],
  target: Target | undefined,
): Promise<ServerSelection> {
  const { server: url, servers: file, header, key, reviewerKey, token } = options;
  if (url && command) throw new UsageError("Give the server as a command or as --server, and not both.");
  if (file && (url || command)) throw new UsageError("Give one server or --servers, and not both.");
  if (file && header.length > 0)
    throw new UsageError(`--header is for --server. With --servers, set "headers" in ${file}.`);
  if (url) return { server: { url, headers: Object.fromEntries(header) } };
  const env = getServerEnvironment([key, reviewerKey, token], target?.store);
  if (file) return { servers: await (await import("../mcp/servers-file.ts")).readServersFile(file, env) };
  if (command) return { server: { command, args, env } };
  throw new UsageError(
    "Name the MCP server: its command after --, its URL with --server, or a file with --servers.",
  );
}

async function withGuard(
  options: Options,
  target: Target | undefined,
  callback: (guard: Guard) => Promise<number>,
): Promise<number> {
  const { agent, reviewerKey, approver = target ? "queue" : "client" } = options;
  const runAndClose = (guard: Guard): Promise<number> => callback(guard).finally(() => guard.close());
  const guardApprover = approver === "client" ? undefined : approver;

  if (target?.url !== undefined) {
    if (options.policy) throw new UsageError("A gateway has its own policy, so leave out --policy.");
    if (!guardApprover && !reviewerKey)
      throw new UsageError("With a gateway, --approver client needs --reviewer-key.");
    const { connectGuard } = await import("@checkrein/client");
    return runAndClose(
      await connectGuard({ ...target, agent, reviewerKey, approver: guardApprover ?? "pause" }),
    );
  }

  const policy = await loadPolicy(options.policy ?? (process.env.CHECKREIN_POLICY || DEFAULT_POLICY));
  const selectedAgent = agent ?? policy.soleAgent;
  if (selectedAgent === undefined || !policy.agents.includes(selectedAgent)) {
    throw new UsageError(`--agent must name one of the policy's agents: ${policy.agents.join(", ")}.`);
  }
  const guardOptions = { policy, agent, approver: guardApprover };
  if (target)
    return withStore(target.store, "create", (store) => runAndClose(createGuard({ ...guardOptions, store })));
  if (guardApprover) throw new UsageError("Nobody could answer a queue in memory. Give --store or --url.");
  const rule = findStatefulRule(policy);
  if (rule === undefined) return runAndClose(createGuard(guardOptions));
  throw new UsageError(
    `${rule}, which a restart must not forget. Give --store, such as --store checkrein.db.`,
  );
}
