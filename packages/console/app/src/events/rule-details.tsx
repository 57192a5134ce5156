import type { AuditEvent, RuleWarning } from "@checkrein/core";
import type { ReactNode } from "react";
import { Data } from "../ui/data.tsx";
import { Badge } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";

/** Shows a rule's kind, and its name if it has one. */
export function RuleName({ of: { rule, ruleName } }: { of: Partial<RuleWarning> }): ReactNode {
  return rule && <Code>{ruleName === undefined ? rule : `${rule}: ${ruleName}`}</Code>;
}

export function RuleValues({ of: { condition, values } }: { of: Partial<RuleWarning> }): ReactNode {
  return (
    <>
      {condition && (
        <p>
          Condition: <Code>{condition}</Code>
        </p>
      )}
      {values && <Data value={values} />}
    </>
  );
}

export function RuleWarnings({ warnings = [] }: { warnings: RuleWarning[] | undefined }): ReactNode {
  return warnings.map((warning, index) => (
    <div key={index} className="rule-warning">
      <p>
        <Badge tone="warn">Warn</Badge> <RuleName of={warning} />{" "}
        <Text>{[warning.reason, warning.detail].filter(Boolean).join(" ")}</Text>
      </p>
      <RuleValues of={warning} />
    </div>
  ));
}

/** An allowed call's own fields repeat one of its warnings, except in an event of version 0.1.0. */
export const repeatsWarning = ({ warned, warnings }: AuditEvent): boolean => Boolean(warned && warnings);
