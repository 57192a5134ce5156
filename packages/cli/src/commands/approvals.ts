import { type Admin, type Approval, RequestError } from "@checkrein/core";
import { isRecord, parseExactJson } from "@checkrein/core/internal/engine";
import { printApproval, printApprovals, printMissingApprovals } from "../operations/approval-view.ts";
import {
  agentFilter,
  attributionOptions,
  parseInteger,
  readAttribution,
  tenantFilter,
} from "../operations/options.ts";
import { defineCommand, type Group } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable, formatJsonLine, print, printJson } from "../runtime/output.ts";
import { formatTarget, readTarget, type TargetValues, targetOptions, withAdmin } from "../runtime/target.ts";

type Arguments = Record<string, unknown>;

const list = defineCommand({
  description: "List approvals, oldest first.",
  options: {
    status: {
      value: "STATUS",
      choices: ["pending", "approved", "rejected", "expired", "voided", "used", "all"],
      default: "pending",
      help: "only these",
    },
    agent: agentFilter,
    tenant: tenantFilter,
    limit: { value: "N", parse: parseInteger, help: "only the first N" },
    ...targetOptions,
  },
  examples: ["checkrein approvals"],
  async run({ status, agent, tenant, limit, ...options }) {
    const approvals = await withAdmin(options, { access: "read" }, (admin) =>
      admin.approvals({ status, agent, tenant, limit }),
    );
    printApprovals(approvals, status, options);
  },
});

const show = defineCommand({
  description: "Show one approval in full.",
  usage: "<id>",
  options: targetOptions,
  examples: ["checkrein approvals show ID"],
  async run({ json, ...target }, [id = ""]) {
    const approval = await withAdmin(target, { access: "read" }, (admin) =>
      requireApproval(admin, id, target),
    );
    (json ? printJson : printApproval)(approval);
  },
});

const approve = defineCommand({
  description: "Approve a pending call. It is evaluated again before it runs.",
  usage: "<id>",
  options: {
    edit: { value: "JSON", parse: parseArguments, help: "new values for some of its arguments" },
    args: { value: "JSON", parse: parseArguments, help: "all its arguments, as they should run" },
    revision: {
      value: "N",
      parse: parseInteger,
      default: "0",
      help: "the revision that you saw, if someone has edited it",
    },
    role: { value: "ROLE", multiple: true, help: "a role that you have; a gateway reads roles from the key" },
    ...attributionOptions,
    ...targetOptions,
  },
  examples: [
    "checkrein approvals approve ID --role finance",
    `checkrein approvals approve ID --edit '{"amount": 80}' --note "Less the postage."`,
  ],
  async run(options, [id = ""]) {
    const { edit, args, revision, role: roles } = options;
    if (edit && args) throw new UsageError("Give --edit or --args, not both.");
    if (roles.length > 0 && readTarget(options).url) {
      throw new UsageError("A gateway takes your roles from your key, so leave --role out.");
    }
    const approval = await withAdmin(options, { access: "write" }, async (admin) => {
      const current = await requireApproval(admin, id, options);
      if (current.status === "pending" && current.revision !== revision) {
        throw new UsageError(
          `The arguments are at revision ${current.revision}. Read them with \`approvals show\`, then approve with --revision ${current.revision}.`,
        );
      }
      return admin.approve(id, {
        ...readAttribution(options),
        roles,
        revision,
        args: edit ? applyEdit(current, edit) : args,
      });
    });
    if (options.json) return printJson(approval);
    print(`Approved ${escapeUnprintable(approval.tool)} with ${formatJsonLine(approval.args)}.`);
    printMissingApprovals(approval);
  },
});

const reject = defineCommand({
  description: "Reject a pending call.",
  usage: "<id>",
  options: { ...attributionOptions, ...targetOptions },
  examples: ['checkrein approvals reject ID --note "Refunded already."'],
  async run(options, [id = ""]) {
    const approval = await withAdmin(options, { access: "write" }, (admin) =>
      admin.reject(id, readAttribution(options)),
    );
    if (options.json) printJson(approval);
    else print(`Rejected ${escapeUnprintable(approval.tool)}. It will not run.`);
  },
});

const retract = defineCommand({
  description: "Take back your approval of a call that has not been released.",
  usage: "<id>",
  options: { ...attributionOptions, ...targetOptions },
  examples: ['checkrein approvals retract ID --note "Wrong order."'],
  async run(options, [id = ""]) {
    const approval = await withAdmin(options, { access: "write" }, (admin) =>
      admin.retract(id, readAttribution(options)),
    );
    if (options.json) return printJson(approval);
    print(`Retracted your approval of ${escapeUnprintable(approval.tool)}. It is now ${approval.status}.`);
    printMissingApprovals(approval);
  },
});

export default {
  description: "Read and answer approvals.",
  subcommands: { list, show, approve, reject, retract },
} satisfies Group;

async function requireApproval(admin: Admin, id: string, target: TargetValues): Promise<Approval> {
  const approval = await admin.approval(id);
  if (!approval)
    throw new RequestError("not_found", `There is no approval ${id} in ${formatTarget(target)}.`);
  return approval;
}

/** A misspelt name would otherwise approve the value that it was meant to replace. */
function applyEdit({ args }: Approval, edit: Arguments): Arguments {
  const unknown = Object.keys(edit).find((name) => !Object.hasOwn(args, name));
  if (unknown === undefined) return { ...args, ...edit };
  throw new UsageError(
    `The call has no argument "${unknown}". It has: ${Object.keys(args).join(", ")}. To add one, use --args.`,
  );
}

function parseArguments(text: string): Arguments {
  const value: unknown = parseExactJson(text);
  if (!isRecord(value)) throw new Error(`it must be a JSON object, such as '{"amount": 80}'.`);
  return value;
}
