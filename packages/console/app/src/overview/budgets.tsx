import type { Budget } from "@checkrein/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { BUDGET_LIMIT, queries } from "../api/queries.ts";
import { formatDuration, formatNumber } from "../format.ts";
import { FilterInput } from "../ui/filter-input.tsx";
import { Card } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { type Bar, Bars } from "./bars.tsx";

const WARNING_THRESHOLD = 0.8;

const getUsedFraction = ({ used, max }: Budget): number => Math.min(1, Number(used) / Number(max));
/** Formats the string directly, so that the decimal stays exact. */
const formatDecimal = (text: string): string => formatNumber(text as Intl.StringNumericLiteral);

function toBar(budget: Budget): Bar {
  const { sharedBy, limit, by, used, max, maxFromLastCall, per } = budget;
  const agent = budget.agent ?? `shared by ${sharedBy?.join(", ")}`;
  const period = per ? ` in ${formatDuration(per)}` : "";
  const share = getUsedFraction(budget);
  return {
    id: JSON.stringify([agent, limit, by]),
    label: (
      <>
        <Code>{limit}</Code>{" "}
        <small>
          <Text>{by === undefined ? agent : `${by} · ${agent}`}</Text>
        </small>
      </>
    ),
    figure: `${formatDecimal(used)} of ${formatDecimal(max)}${maxFromLastCall ? " (at the last call)" : ""}${period}`,
    parts: { [share >= WARNING_THRESHOLD ? "near-limit" : "allowed"]: share },
  };
}

export function Budgets(): ReactNode {
  const [by, setBy] = useState("");
  const query = useQuery({ ...queries.budgets(by), placeholderData: keepPreviousData });
  const isTruncated = query.data?.budgets.length === BUDGET_LIMIT;
  return (
    <Card
      title="Budgets in use"
      description={isTruncated && `The ${formatNumber(BUDGET_LIMIT)} fullest.`}
      actions={
        <FilterInput
          label={<span className="visually-hidden">Find a budget by user or key</span>}
          placeholder="User or key"
          value={by}
          onChange={setBy}
        />
      }
    >
      <Loaded query={query}>
        {({ budgets }) => (
          <Bars
            bars={budgets.map(toBar)}
            emptyText={by ? "No budget in use has exactly that key." : "No budget has been charged."}
          />
        )}
      </Loaded>
    </Card>
  );
}
