import type { DecisionDetails } from "@checkrein/core/internal/engine";
import { Counter, Gauge, Histogram, Registry } from "prom-client";

export interface GaugeSources {
  getRequestCount: () => number;
  isPolicyStale: () => boolean;
}

export interface CheckLabels {
  verdict: string;
  rule?: string;
}

/** A check that returned a verdict. */
export interface CheckReport extends CheckLabels {
  check: "pre" | "post" | "observe";
  agent: string;
  details?: DecisionDetails;
  /** Only for a pre-check. */
  durationMs?: number;
}

/** No label contains model-written text, such as a tool name, so the number of series is bounded. */
export class Metrics {
  readonly registry = new Registry();
  readonly #registers = [this.registry];
  readonly #checks = new Counter({
    name: "checkrein_checks_total",
    help: "Checks that returned a verdict.",
    labelNames: ["check", "verdict", "rule", "agent"],
    registers: this.#registers,
  });
  readonly #violations = new Counter({
    name: "checkrein_rule_violations_total",
    help: "Calls that a rule blocked or, in warn mode, would have blocked.",
    labelNames: ["mode", "rule", "rule_name", "agent"],
    registers: this.#registers,
  });
  readonly #errors = new Counter({
    name: "checkrein_http_errors_total",
    help: "Requests that received an error response.",
    labelNames: ["code"],
    registers: this.#registers,
  });
  readonly #notifications = new Counter({
    name: "checkrein_notifications_total",
    help: "Attempts to send a notification.",
    labelNames: ["channel", "outcome"],
    registers: this.#registers,
  });
  readonly #pruneRuns = new Counter({
    name: "checkrein_prune_runs_total",
    help: "Runs of scheduled pruning.",
    labelNames: ["outcome"],
    registers: this.#registers,
  });
  readonly #pruned = new Counter({
    name: "checkrein_pruned_total",
    help: "Events and entries that scheduled pruning deleted.",
    labelNames: ["kind"],
    registers: this.#registers,
  });
  readonly #duration = new Histogram({
    name: "checkrein_pre_check_seconds",
    help: "Time to evaluate and commit a pre-check.",
    buckets: [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5],
    registers: this.#registers,
  });

  constructor({ getRequestCount, isPolicyStale }: GaugeSources) {
    this.#addGauge(
      "checkrein_requests_in_progress",
      "Requests accepted and not yet finished.",
      getRequestCount,
    );
    this.#addGauge("checkrein_policy_stale", "1 while the policy file cannot be loaded.", () =>
      Number(isPolicyStale()),
    );
    this.#addGauge("process_resident_memory_bytes", "Resident memory.", process.memoryUsage.rss);
  }

  countCheck({ check, agent, verdict, rule = "", details, durationMs }: CheckReport): void {
    this.#checks.inc({ check, verdict, rule, agent });
    if (durationMs !== undefined) this.#duration.observe(durationMs / 1000);
    if (!details) return;
    if (verdict === "block")
      this.#violations.inc({ mode: "block", rule, rule_name: details.ruleName ?? "", agent });
    for (const warning of details.warnings ?? [])
      this.#violations.inc({ mode: "warn", rule: warning.rule, rule_name: warning.ruleName ?? "", agent });
  }

  countError(code: string): void {
    this.#errors.inc({ code });
  }

  countNotification(channel: string, outcome: "sent" | "failed"): void {
    this.#notifications.inc({ channel, outcome });
  }

  countPrune(outcome: "done" | "failed", removedCounts: Record<string, number> = {}): void {
    this.#pruneRuns.inc({ outcome });
    for (const [kind, count] of Object.entries(removedCounts)) this.#pruned.inc({ kind }, count);
  }

  #addGauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: this.#registers,
      collect: () => gauge.set(read()),
    });
  }
}
