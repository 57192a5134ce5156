import { consoleDir } from "@checkrein/console";
import { loadPolicy } from "@checkrein/core";
import { startGateway } from "@checkrein/gateway";
import { notifyOptions, readTargets } from "../operations/notify-options.ts";
import { oidcOptions, readOidcOptions } from "../operations/oidc-options.ts";
import { parsePort, waitForSignal } from "../operations/server-process.ts";
import { DEFAULT_POLICY, defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { colorize, escapeLines, formatJsonLine, print, printNote } from "../runtime/output.ts";
import { formatStore, storeOption, withStore } from "../runtime/target.ts";

export default defineCommand({
  description:
    "Run the gateway and its console. The store is created if it does not exist, and the policy is reloaded when any of its files changes.",
  options: {
    policy: { value: "FILE", env: "CHECKREIN_POLICY", default: DEFAULT_POLICY, help: "the policy" },
    store: storeOption,
    port: {
      value: "N",
      env: "CHECKREIN_PORT",
      default: "8787",
      parse: parsePort,
      help: "the port; 0 selects a free one",
    },
    host: { value: "ADDRESS", env: "CHECKREIN_HOST", default: "127.0.0.1", help: "where to listen" },
    publicUrl: { value: "URL", env: "CHECKREIN_PUBLIC_URL", help: "where browsers reach it, behind a proxy" },
    pruneOlderThan: {
      value: "AGE",
      env: "CHECKREIN_PRUNE_OLDER_THAN",
      help: "delete events and expired state at this age, such as 90d",
    },
    pruneEvery: { value: "INTERVAL", env: "CHECKREIN_PRUNE_EVERY", help: "how often to prune; 1h if absent" },
    ...oidcOptions,
    ...notifyOptions,
    json: { help: "once it listens, print { url, signInLink } as one line of JSON" },
  },
  examples: [
    "checkrein serve --policy checkrein.yaml --store checkrein.db --port 8787",
    "CHECKREIN_STORE=postgres://rein:secret@db/rein checkrein serve --public-url https://rein.example.com",
  ],
  async run(options) {
    const { policy: policyFile, port, host, publicUrl, pruneOlderThan, pruneEvery } = options;
    if (pruneEvery !== undefined && pruneOlderThan === undefined)
      throw new UsageError("--prune-every needs --prune-older-than.");
    // Loaded before the store is created, so a start in the wrong directory leaves no file.
    await loadPolicy(policyFile);
    const oidc = readOidcOptions(options);
    const notify = await readTargets(options);

    await withStore(options.store, "create", async (store) => {
      const log = (line: string): void => printNote(escapeLines(line));
      const gateway = await startGateway({
        policyFile,
        store,
        port,
        host,
        publicUrl,
        consoleDir,
        oidc,
        notify,
        prune: pruneOlderThan === undefined ? undefined : { olderThan: pruneOlderThan, every: pruneEvery },
        log,
      });
      const stopped = waitForSignal();
      const { url, signInLink } = gateway;
      if (options.json) print(formatJsonLine({ url, signInLink }));
      else {
        print(`Checkrein is listening on ${colorize("bold", url)}, with ${formatStore(options.store)}.`);
        if (signInLink) print(`Sign in, once and within an hour:\n  ${colorize("cyan", signInLink)}`);
      }
      await stopped;
      printNote("Finishing the requests in progress.");
      await gateway.close();
    });
  },
});
