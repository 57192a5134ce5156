import { callsPerTurn } from "./calls-per-turn.ts";
import { declaredTools } from "./declared-tools.ts";
import { grants } from "./grants.ts";
import { invalidCall } from "./invalid-call.ts";
import { killed } from "./killed.ts";
import { labels } from "./labels.ts";
import { limits } from "./limits.ts";
import { maxAmount } from "./max-amount.ts";
import { needsApproval } from "./needs-approval.ts";
import { placeholder } from "./placeholder.ts";
import { provenance } from "./provenance.ts";
import { quality } from "./quality.ts";
import { repeats } from "./repeats.ts";
import { requirements } from "./require.ts";
import { resultRules } from "./result-rules.ts";
import { shell } from "./shell.ts";
import { sql } from "./sql.ts";
import { toolDenial } from "./tool-denial.ts";
import { transition } from "./transition.ts";

/** The rule order. The first verdict wins. */
export const RULE_KINDS = [
  killed,
  invalidCall,
  placeholder,
  callsPerTurn,
  toolDenial,
  grants,
  declaredTools,
  maxAmount,
  requirements,
  provenance,
  shell,
  sql,
  labels,
  transition,
  limits,
  repeats,
  quality,
  needsApproval,
  // The handler runs here.
  resultRules,
] as const;
