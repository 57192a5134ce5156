// The subset of policies and calls that the reference model covers.

export type Risk = "low" | "medium" | "high";
export type Mode = "block" | "warn" | "off";

export type RuleMode = "block" | "warn";

export interface LimitRule {
  mode?: RuleMode;
  name: string;
  max: number;
  sum?: string;
  by?: string;
  per?: "1h" | "3h";
}

export interface Requirement {
  that: string;
  mode?: RuleMode;
}

export interface ToolRules {
  risk?: Risk;
  read_only?: boolean;
  polls?: boolean;
  release_on_error?: boolean;
  max_amount?: number;
  require?: Requirement[];
  limits?: LimitRule[];
  labels?: string[];
  transition?: { workflow: string; key: string; to: string };
  needs_approval?: string;
  failed_if?: string;
  withhold_if?: string;
  remember?: { as: string; key: string };
}

export interface Grant {
  user?: string;
  channel?: string;
  allow_tools: string[];
  deny_tools?: string[];
  max_risk?: Risk;
}

export type Loops = Record<"no_progress" | "failures" | "repeats" | "calls_per_turn", number>;

export interface ModelPolicy {
  mode: Mode;
  agentMode?: RuleMode;
  deny_tools?: string[];
  max_risk?: Risk;
  exempt_tools?: string[];
  grants?: Grant[];
  loops: Loops;
  tools: Record<string, ToolRules | undefined>;
}

export interface Caller {
  user?: string;
  conversation?: string;
  channel?: string;
}

export interface ModelCall extends Caller {
  turn: string;
  tool: string;
  args: { id: number; amount: number };
  idempotencyKey?: string;
  resumeKey?: string;
}

/** `throws` and `aborts` are errors. Any other value is the handler's result. */
export type HandlerBehavior = "ok" | "secret" | "error" | "throws" | "aborts";

/** What a handler does before its `HandlerBehavior`. Neither may change the outcome, or charge the call again. */
export type HandlerPrelude = "pauses" | "calls an inner guard";

/** A number approves the call with that as its amount. */
export type Answer = "approve" | "reject" | number;

export interface ModelOutcome {
  verdict: string;
  rule?: string;
  /** The arguments that the handler received. */
  ranWith?: ModelCall["args"];
  isReplay?: true;
  hasGuidance?: true;
}

export const MINUTE = 60_000;
export const APPROVAL_TIMEOUT_MS = 15 * MINUTE;
export const TOOL_RISKS: Record<string, Risk> = { get_item: "low", send_note: "medium", pay_bill: "high" };
export const TRANSITIONS: Record<string, string[]> = {
  open: ["paid", "cancelled"],
  paid: ["open"],
  cancelled: ["open"],
};

export const getSignature = ({ tool, args }: ModelCall): string => [tool, args.id, args.amount].join();
