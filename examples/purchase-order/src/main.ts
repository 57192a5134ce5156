import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import {
  type AuditEvent,
  createAdmin,
  createAgent,
  createGuard,
  FINAL_ANSWER,
  loadPolicy,
  memoryStore,
  printable,
  type QualityReport,
  selectModel,
  terminalApprover,
  weightedGrader,
} from "@checkrein/agent";
import { findOrder, tools } from "./orders.ts";

const ORDER = "PO-1234";
const { values: flags } = parseArgs({ options: { yes: { type: "boolean" } }, allowPositionals: true });

const grader = weightedGrader({
  threshold: 0.7,
  checks: [
    {
      name: "the order is late",
      tools: ["expedite_order"],
      required: true,
      weight: 2,
      check: ({ args }) => findOrder(args.order_id).days_late > 0,
    },
    {
      name: "the reason has a figure",
      tools: ["expedite_order"],
      advice: "Say how many days late the order is",
      check: ({ args }) => /\d/.test(args.reason),
    },
    {
      name: "the answer names the order",
      tools: [FINAL_ANSWER],
      check: ({ args }) => args.answer.includes(ORDER),
    },
  ],
});

const model = selectModel(process.env.CHECKREIN_MODEL || "mock", {
  script: [
    { tool: "look_up_order", args: { order_id: ORDER } },
    { tool: "expedite_order", args: { order_id: ORDER, reason: "It is 9 days late." } },
    () =>
      `${ORDER} is ${findOrder(ORDER).status === "open" ? "still open: that was not approved" : "expedited"}.`,
    { tool: "close_order", args: { order_id: ORDER } },
    `I cannot close ${ORDER} until it has been executed.`,
  ],
});

const store = memoryStore();
const guard = createGuard({
  policy: await loadPolicy(fileURLToPath(new URL("../checkrein.yaml", import.meta.url))),
  store,
  grader,
  approver: flags.yes ? () => ({ approved: true, by: "--yes" }) : terminalApprover(),
});
const agent = createAgent({ model, guard, grader, tools, instructions: "You look after purchase orders." });

for (const request of [`${ORDER} is stuck. Can you get it moving?`, `Now close ${ORDER}.`]) {
  console.log(`\n> ${request}`);
  const statusBefore = findOrder(ORDER).status;
  const result = await agent.run(request, { user: "planner", conversation: "demo" });
  if (result.status === "model_error") throw result.error;
  const statusAfter = findOrder(ORDER).status;
  const last = result.trail.at(-1);
  console.log(
    printable(
      `${result.answer ?? result.status} ${last?.type === "answer" ? formatScore(last.quality) : ""}`,
    ),
  );
  console.log(
    `${ORDER}: ${statusBefore === statusAfter ? `still ${statusAfter}` : `${statusBefore} -> ${statusAfter}`}`,
  );
}

console.log("\nAudit trail");
for (const event of await createAdmin({ store }).events()) console.log(printable(formatEvent(event)));
await guard.close();

function formatScore(report: QualityReport | undefined): string {
  return report?.checks.length
    ? `(quality ${report.passed ? "passed" : "failed"}, score ${report.score})`
    : "";
}

function formatEvent({ type, tool = "", verdict, action, by, rule, reason, quality }: AuditEvent): string {
  const detail = verdict === "block" ? `[${rule}] ${reason}` : formatScore(quality);
  const parts = [type.padEnd(8), tool.padEnd(14), action ?? verdict, action && by && `by ${by}`, detail];
  return `  ${parts.filter(Boolean).join(" ")}`;
}
