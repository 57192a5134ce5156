import * as z from "zod";
import type { RuleLocation } from "../../model/call.ts";
import { requireIdentityField } from "../bindings.ts";
import { applyRuleMode } from "../rule-mode.ts";
import { name } from "../schema-parts.ts";
import { createEvaluationBlock } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

const schema = { labels: z.array(name).describe("Marks the conversation for the rest of it.") };

export interface LabelPlan {
  labels: string[];
  labelsLocation: RuleLocation | undefined;
}

/** Labels belong to a conversation, so a tool that sets or reads them needs one, even if its rule short-circuits. */
export const labels: RuleKind<LabelPlan, typeof schema> = {
  schema,
  persistentKey: "labels",
  compile: ({ entries }) => ({
    labels: [...new Set(entries.flatMap(({ rules }) => rules.labels ?? []))],
    labelsLocation: entries.find(({ rules }) => rules.labels?.length)?.locate("labels"),
  }),
  stage: "stateful",
  createCheck({ tool, clauses, labelsLocation }) {
    const readers = clauses.filter(({ expression }) => expression.variables.has("labels"));
    const enforcedReader = readers.find(({ mode }) => mode !== "warn");
    const reader = enforcedReader ?? (labelsLocation ? undefined : readers[0]);
    const place = reader?.place ?? labelsLocation;
    if (!place) return undefined;
    return (bindings) => {
      try {
        requireIdentityField(bindings.call.conversation, "conversation");
        return undefined;
      } catch (error) {
        // A rule that did not short-circuit has recorded this error already.
        if (bindings.warnings?.violations.some((violation) => violation.place === place)) return undefined;
        return applyRuleMode(
          createEvaluationBlock(tool, reader?.rule ?? "labels", error, place),
          bindings,
          reader,
        );
      }
    };
  },
};
