import type { KeyInfo, Keys } from "@checkrein/client";
import { formatSuggestion } from "@checkrein/core/internal/authoring";
import { printList } from "../operations/list-output.ts";
import { createPolicyOption, loadOptionalPolicy } from "../operations/optional-policy.ts";
import { attributionOptions, readAttribution } from "../operations/options.ts";
import { formatTimestamp, parseExpiry } from "../operations/time.ts";
import { DEFAULT_POLICY, defineCommand, type Group } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import {
  escapeUnprintable,
  formatCount,
  print,
  printJson,
  printNote,
  printWarning,
} from "../runtime/output.ts";
import type { Cell } from "../runtime/table.ts";
import {
  type Access,
  formatTarget,
  readTarget,
  storeOption,
  type TargetValues,
  targetOptions,
  withStore,
} from "../runtime/target.ts";

const list = defineCommand({
  description: "List keys, revoked ones included.",
  options: targetOptions,
  examples: ["checkrein keys"],
  async run({ json, ...target }) {
    printList<KeyInfo>(await withKeys(target, "read", (keys) => keys.list()), {
      json,
      target,
      emptyMessage: "There are no keys",
      optionalColumns: ["TENANTS"],
      columns: {
        ID: (key) => key.id,
        NAME: (key) => key.name,
        KIND: (key) => key.kind,
        ENDS: (key) => `…${key.hint}`,
        CREATED: (key) => formatTimestamp(key.createdAt),
        STATUS: formatStatus,
        TENANTS: (key) => key.tenants?.join(", "),
        "AGENTS OR ROLES": (key) => [...key.agents, ...key.roles].join(", "),
        SUBJECT: (key) => key.subject,
      },
    });
  },
});

const create = defineCommand({
  description: "Create a key and print it to standard output. It is shown only once.",
  options: {
    agent: { value: "NAME", multiple: true, help: "an agent that the key may act as" },
    kind: {
      value: "KIND",
      choices: ["agent", "viewer", "reviewer", "admin"],
      default: "agent",
      help: "what the key may do",
    },
    name: { value: "NAME", help: "the owner's name, for the audit log" },
    subject: { value: "ID", help: "the owner's stable id, which is approver.id (default: the name)" },
    expires: {
      value: "TIME",
      parse: parseExpiry,
      help: "when it stops working: 30d, 2027-06-01 or 2027-06-01T09:00Z",
    },
    role: { value: "ROLE", multiple: true, help: "a role that a reviewer or admin approves with" },
    tenant: { value: "ID", multiple: true, help: "restrict the key to this tenant" },
    policy: createPolicyOption("warn of an agent that this policy lacks"),
    by: attributionOptions.by,
    ...targetOptions,
  },
  examples: [
    "checkrein keys create --agent support-assistant",
    "checkrein keys create --kind reviewer --name dana --role finance",
    "checkrein keys create --kind reviewer --name mia --role manager --tenant acme",
  ],
  async run({
    agent: agents,
    kind,
    name,
    subject,
    expires: expiresAt,
    role: roles,
    tenant,
    policy,
    json,
    ...target
  }) {
    if (kind === "agent" ? agents.length === 0 : name === undefined)
      throw new UsageError("Give --agent for an agent's key, or --kind and --name for a person's.");
    if (agents.length > 0) await warnAboutUnknownAgents(agents, policy);
    const tenants = tenant.length > 0 ? tenant : undefined;
    // Keys are often created before the gateway first starts, so this may create the store.
    const created = await withKeys(target, "create", (keys) =>
      keys.create({ kind, name, subject, expiresAt, agents, roles, tenants }),
    );
    printNote(
      `Created ${kind} key ${escapeUnprintable(created.info.id)} in ${formatTarget(target)}. It will not be shown again.`,
    );
    if (json) printJson(created);
    else print(escapeUnprintable(created.key));
  },
});

const revoke = defineCommand({
  description: "Revoke a key, and end its sessions.",
  usage: "<id>",
  options: { ...attributionOptions, ...targetOptions },
  examples: ['checkrein keys revoke ID --note "Rotated."'],
  async run(options, [id = ""]) {
    // Listed first, since the revoked key may be the one that this command uses.
    const [listed, key] = await withKeys(
      options,
      "write",
      async (keys) => [await keys.list(), await keys.revoke(id, readAttribution(options))] as const,
    );
    const adminKeys = listed.filter((each) => each.kind === "admin" && !each.tenants && isActive(each));
    if (adminKeys.length === 1 && adminKeys[0]?.id === id)
      printWarning(
        "That was the last admin key. To create another, run `checkrein keys create` with --store.",
      );
    if (options.json) printJson(key);
    else print(escapeUnprintable(`Revoked ${key.kind} key ${key.id} (${key.name}).`));
  },
});

const link = defineCommand({
  description: "Print a new sign-in link. It signs one browser in as an admin, once, within an hour.",
  options: {
    publicUrl: {
      value: "URL",
      env: "CHECKREIN_PUBLIC_URL",
      default: "http://127.0.0.1:8787",
      parse: parseOrigin,
      help: "where browsers reach the gateway",
    },
    name: { value: "NAME", default: "admin", help: "the name of the person who signs in, for the audit log" },
    store: storeOption,
  },
  examples: ["checkrein keys link --public-url https://rein.example.com"],
  async run({ publicUrl, name, store, json }) {
    const { createSignInLink } = await import("@checkrein/gateway");
    const signInLink = await withStore(store, "write", (opened) =>
      createSignInLink(opened, { url: publicUrl, name }),
    );
    if (json) printJson({ signInLink });
    else print(signInLink);
  },
});

const revokeLinks = defineCommand({
  description: "Revoke every sign-in link, and end the sessions that came from one. Keys stay as they are.",
  options: { ...attributionOptions, ...targetOptions },
  examples: ['checkrein keys revoke-links --note "A link was posted in a chat."'],
  async run(options) {
    const revoked = await withKeys(options, "write", (keys) =>
      keys.revokeSignInLinks(readAttribution(options)),
    );
    if (options.json) return printJson(revoked);
    const [links, sessions] = [
      formatCount(revoked.links, "unused link"),
      formatCount(revoked.sessions, "session"),
    ];
    print(`Revoked ${links} and ended ${sessions}, in ${formatTarget(options)}.`);
  },
});

const revokeSessions = defineCommand({
  description:
    "End a person's OpenID Connect sessions, and revoke their approvals of calls that have not run.",
  usage: "<subject>",
  options: { ...attributionOptions, ...targetOptions },
  examples: ['checkrein keys revoke-sessions 00u1a2b3c --note "Left the company."'],
  async run(options, [subject = ""]) {
    await withKeys(options, "write", (keys) => keys.revokeSessions(subject, readAttribution(options)));
    if (options.json) printJson({ subject });
    else
      print(
        `Ended any sessions of ${escapeUnprintable(JSON.stringify(subject))}, in ${formatTarget(options)}.`,
      );
  },
});

export default {
  description: "Manage the keys with which agents and people reach a gateway.",
  subcommands: { list, create, revoke, link, "revoke-links": revokeLinks, "revoke-sessions": revokeSessions },
} satisfies Group;

const isActive = ({ revokedAt, expiresAt = Infinity }: KeyInfo): boolean =>
  revokedAt === undefined && expiresAt > Date.now();

function formatStatus(key: KeyInfo): Cell {
  if (!isActive(key)) return { text: key.revokedAt === undefined ? "expired" : "revoked", style: "red" };
  return key.expiresAt === undefined ? "active" : `active until ${formatTimestamp(key.expiresAt)}`;
}

async function withKeys<Result>(
  options: TargetValues & { by?: string },
  access: Access,
  task: (keys: Keys) => Promise<Result>,
): Promise<Result> {
  const target = readTarget(options);
  if (target.store === undefined) {
    const { connectKeys } = await import("@checkrein/client");
    return task(connectKeys(target));
  }
  const gateway = await import("@checkrein/gateway");
  return withStore(target.store, access, (store) =>
    task({
      create: (request) => gateway.createKey(store, { ...request, by: readAttribution(options).by }),
      list: () => gateway.listKeys(store),
      revoke: (id, attribution) => gateway.revokeKey(store, id, attribution),
      revokeSignInLinks: (attribution) => gateway.revokeSignInLinks(store, attribution),
      revokeSessions: (subject, attribution) => gateway.revokeSessions(store, subject, attribution),
    }),
  );
}

/** Only a warning, since a key may be made before its agent is added to the policy. */
async function warnAboutUnknownAgents(agents: string[], policyFile: string | undefined): Promise<void> {
  const file = policyFile ?? DEFAULT_POLICY;
  const known = (await loadOptionalPolicy(policyFile, "the agents' names were not checked"))?.agents;
  if (!known) return;
  for (const agent of agents.filter((name) => !known.includes(name.trim()))) {
    printWarning(
      `${file} has no agent "${agent}". ${formatSuggestion(agent, known) ?? "Check the spelling."}`,
    );
  }
}

function parseOrigin(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error("it must be an address such as https://rein.example.com.");
}
