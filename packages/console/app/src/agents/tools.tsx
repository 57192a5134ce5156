import type { JsonObject, PolicyDefinition } from "@checkrein/core";
import { describeSource } from "@checkrein/core/internal/messages";
import type { AnswerOf } from "@checkrein/gateway/api";
import type { ReactNode } from "react";
import { formatCount, formatNumber, toSentenceCase } from "../format.ts";
import { Badge, type Tone } from "../ui/states.tsx";
import { Code } from "../ui/text.tsx";

export type Agent = AnswerOf<"agents">["agents"][number];
type Rules = PolicyDefinition["agents"][string]["declared_tools"][string];

type ApproverStage = Extract<Rules["approvers"], unknown[]>[number];

const RISK_TONES: Record<string, Tone> = { medium: "warn", high: "bad" };

const formatQuantity = (value: number | string): string =>
  typeof value === "number" ? formatNumber(value) : value;
const formatCondition = (condition: boolean | string | undefined): string | false | undefined =>
  condition === true ? "always" : condition;

function describeApprovers({ name, when, count = 1, that }: ApproverStage): [label: string, terms: string] {
  const terms = [count, that && `where ${that}`, when !== undefined && `when ${when}`];
  return ["Approvers", (name ? `${name}: ` : "") + terms.filter(Boolean).join(", ")];
}

/** Returns the tools that the agents declare by their exact names. */
export function listToolNames(agents: Agent[]): string[] {
  const patterns = new Set(agents.flatMap(({ tools }) => tools.map(({ name }) => name)));
  return [...patterns].filter((name) => !name.includes("*"));
}

function describeLimit({
  name,
  sum = 1,
  max,
  per,
  by,
}: NonNullable<Rules["limits"]>[number]): [string, string] {
  const scope = `${per ? ` in ${per}` : ""}${by ? ` for each ${by}` : ""}`;
  if (sum === 1)
    return [
      "Call limit",
      `${name}: ${typeof max === "number" ? formatCount(max, "call") : `${max} calls`}${scope}`,
    ];
  return ["Budget", `${name}: ${formatQuantity(max)}${scope}, as the sum of ${formatQuantity(sum)}`];
}

function markWarnMode([label, terms]: [string, string], mode: string | undefined): [string, string] {
  return [mode === "warn" ? `${label} (warn)` : label, terms];
}

function describeProvenance({
  argument,
  from,
  on_violation,
}: NonNullable<Rules["provenance"]>[number]): string {
  return `${argument}: ${from.map(describeSource).join(", or ")}${on_violation === "ask" ? ", or approved" : ""}`;
}

function describeLists<Rule extends { argument: string }>(rule: Rule, keys: (keyof Rule & string)[]): string {
  const lists = keys.flatMap((key) => (rule[key] ? `${key} ${[rule[key]].flat().join(", ")}` : []));
  return `${rule.argument}: ${lists.join("; ")}`;
}

/** Returns a label and a description for each rule in a tool's policy entry. */
function describeRules(rules: Rules): [label: string, terms: string][] {
  const {
    max_amount,
    limits = [],
    require = [],
    provenance = [],
    shell,
    sql,
    approvers,
    transition,
    labels,
    redact,
    remember = [],
  } = rules;
  const described: [string, string | false | undefined][] = [
    ["Cap", max_amount !== undefined && `${formatQuantity(max_amount)} a call`],
    ...limits.map((limit) => markWarnMode(describeLimit(limit), limit.mode)),
    ["Approval", formatCondition(rules.needs_approval)],
    ...[approvers ?? []].flat().map(describeApprovers),
    ...require.map(({ name, mode, that }) =>
      markWarnMode(["Requires", name ? `${name}: ${that}` : that], mode),
    ),
    ...provenance.map((rule) => markWarnMode(["Provenance", describeProvenance(rule)], rule.mode)),
    markWarnMode(
      ["Shell", shell ? describeLists(shell, ["allow", "ask", "deny", "otherwise"]) : ""],
      shell?.mode,
    ),
    markWarnMode(
      [
        "SQL",
        sql ? describeLists({ statements: ["select"], ...sql }, ["statements", "tables", "functions"]) : "",
      ],
      sql?.mode,
    ),
    ["Transition", transition && `${transition.workflow} to ${transition.to}`],
    ["Labels", labels?.join(", ")],
    ["Fails", formatCondition(rules.failed_if)],
    ["Withholds", formatCondition(rules.withhold_if)],
    ["Redacts", redact?.map((target) => (typeof target === "string" ? target : target.field)).join(", ")],
    [
      "Facts",
      [remember]
        .flat()
        .map(({ as }) => as)
        .join(", "),
    ],
  ];
  return described.filter((rule): rule is [string, string] => Boolean(rule[1]));
}

export function Tools({ agent: { tools, everyTool, deniedTools } }: { agent: Agent }): ReactNode {
  if (tools.length === 0)
    return <p className="padded muted">It declares no tools, so every call is blocked.</p>;
  return (
    <table className="tools" aria-label="Declared tools">
      <thead>
        <tr>
          <th>Declared tool</th>
          <th>Risk</th>
          <th>Caps and rules</th>
        </tr>
      </thead>
      <tbody>
        {tools.map(({ name, risk, rules, deniedBy }) => (
          <tr key={name}>
            <th scope="row">
              <Code>{name}</Code> {rules.read_only && <small>read only</small>}
            </th>
            <td>
              {name.includes("*") && !rules.risk ? (
                <Badge>Varies</Badge>
              ) : (
                <Badge tone={RISK_TONES[risk]}>{toSentenceCase(risk)}</Badge>
              )}
            </td>
            {deniedBy ? (
              <td>
                <Badge tone="bad">Denied</Badge> by <Code>{deniedBy}</Code>, although it is declared
              </td>
            ) : (
              <RulesCell rules={rules} />
            )}
          </tr>
        ))}
        {everyTool && (
          <tr>
            <th scope="row">Every tool</th>
            <td />
            <RulesCell rules={everyTool} />
          </tr>
        )}
        {deniedTools.length > 0 && tools.some(({ name }) => name.includes("*")) && (
          <tr>
            <th scope="row">Except</th>
            <td />
            <td>
              <Badge tone="bad">Denied</Badge> <Code>{deniedTools.join(", ")}</Code>
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function RulesCell({ rules }: { rules: JsonObject }): ReactNode {
  const described = describeRules(rules as Rules);
  return (
    <td>
      {described.length === 0 && <span className="muted">None of its own</span>}
      <dl className="rules">
        {described.map(([label, terms]) => (
          <div key={label + terms}>
            <dt>{label}</dt>
            <dd>
              <Code>{terms}</Code>
            </dd>
          </div>
        ))}
      </dl>
    </td>
  );
}
