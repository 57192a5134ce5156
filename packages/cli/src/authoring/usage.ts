import type { JsonObject, Risk } from "@checkrein/core";
import { type CheckedCall, isRecord, sha256, toCanonicalJson } from "@checkrein/core/internal/engine";
import { LRUCache } from "lru-cache";
import type { Entry } from "../records/entry.ts";
import { isAmountName } from "./amounts.ts";
import type { ProvenanceProposal } from "./provenance-proposals.ts";
import { countCommands, type ShellUsage } from "./shell-proposals.ts";

export interface AmountRange {
  calls: number;
  least: number;
  most: number;
}

export interface ToolUsage {
  /** The calls that ran. This interface is printed by `learn --json`. */
  calls: number;
  refused: number;
  /** The calls that required approval, or would have in `block` mode. */
  held: number;
  /** Some calls were reported after they ran, too late for approval. */
  observed?: true;
  registeredRisk?: Risk;
  /** For each argument that is named like an amount, the calls in which it was a non-negative number. */
  amounts: Map<string, AmountRange>;
  /** Absent if no argument always had a source. */
  provenance?: ProvenanceProposal[];
  shell?: ShellUsage;
}

export interface AgentUsage {
  tools: Map<string, ToolUsage>;
  /** The most attempts in one turn, and the most runs of one call in a turn. */
  callsPerTurn: number;
  repeats: number;
  maxWaitMs: number;
}

interface TurnCounts {
  attempts: number;
  runs: Map<string, number>;
}

const MAX_TURN_COUNT = 100_000;
const MAX_OPEN_CALL_COUNT = 4096;

/** Collects each agent's tool usage from recorded calls. */
export class UsageCollector {
  readonly agents = new Map<string, AgentUsage>();
  /** By call id: when approval was requested, and each version of the arguments. */
  readonly #pendingCalls = new Map<string | undefined, { since: number; versions: unknown[] }>();
  readonly #turns = new LRUCache<string, TurnCounts>({ max: MAX_TURN_COUNT });
  /** In a transcript, only a call's result shows whether it ran. */
  readonly #openCalls = new Map<string | undefined, Entry>();

  add(entry: Entry): void {
    const openCall = this.#openCalls.get(entry.call);
    if (openCall) {
      this.#openCalls.delete(entry.call);
      const isBlocked = entry.notStarted || entry.verdict === "block";
      this.#countEntry(isBlocked ? { ...openCall, verdict: "block" } : openCall);
    } else if (entry.missingFields) this.#openCalls.set(entry.call, entry);
    else this.#countEntry(entry);
    if (entry.type !== "end" && this.#openCalls.size <= MAX_OPEN_CALL_COUNT) return;
    for (const [id, call] of this.#openCalls) {
      if (entry.type !== "end" && this.#openCalls.size <= MAX_OPEN_CALL_COUNT / 2) break;
      this.#openCalls.delete(id);
      this.#countEntry(call);
    }
  }

  #countEntry(entry: Entry): void {
    const { checkedCall: call, verdict } = entry;
    const pending = this.#pendingCalls.get(entry.call);
    if (entry.action === "edited") pending?.versions.push(entry.args);
    if (!call) return;
    const agent = this.#getAgentUsage(call.agent);
    const tool: ToolUsage = agent.tools.get(call.tool) ?? {
      calls: 0,
      refused: 0,
      held: 0,
      amounts: new Map(),
    };
    agent.tools.set(call.tool, tool);

    const turn = this.#getTurnCounts(call);
    if (turn && !pending) turn.attempts++;
    if ((verdict === "ask" || entry.warned) && entry.rule === "needs_approval" && entry.place) tool.held++;
    if (verdict === "ask") {
      this.#pendingCalls.set(entry.call, { since: entry.time, versions: [call.args] });
      return;
    }
    this.#pendingCalls.delete(entry.call);
    if (verdict !== "allow") {
      tool.refused++;
      return;
    }

    tool.calls++;
    if (call.risk && tool.registeredRisk !== "high") tool.registeredRisk = call.risk;
    if (entry.type === "observed") tool.observed = true;
    const shell = countCommands(call.tool, call.args, tool.shell);
    if (shell) tool.shell = shell;
    countAmounts(tool, call.args, pending?.versions);
    agent.maxWaitMs = Math.max(agent.maxWaitMs, entry.time - (pending?.since ?? entry.time));
    if (!turn) return;
    const fingerprint = sha256(toCanonicalJson([call.agent, call.tool, call.args]));
    const runs = (turn.runs.get(fingerprint) ?? 0) + 1;
    turn.runs.set(fingerprint, runs);
    agent.repeats = Math.max(agent.repeats, runs);
    agent.callsPerTurn = Math.max(agent.callsPerTurn, turn.attempts);
  }

  #getAgentUsage(name: string): AgentUsage {
    const agent = this.agents.get(name) ?? {
      tools: new Map(),
      callsPerTurn: 0,
      repeats: 0,
      maxWaitMs: 0,
    };
    this.agents.set(name, agent);
    return agent;
  }

  #getTurnCounts({
    conversation = "",
    tenant = "",
    user = "",
    turn,
    loops,
    outerCalls,
  }: CheckedCall): TurnCounts | undefined {
    if (!turn || loops === false) return undefined;
    // As in the engine, an inner guard on the same store has its own counts.
    const key = `${tenant}\0${conversation}\0${user}\0${turn}\0${outerCalls?.length ?? 0}`;
    const counts = this.#turns.get(key) ?? { attempts: 0, runs: new Map() };
    this.#turns.set(key, counts);
    return counts;
  }
}

/** A call is also evaluated before a reviewer edits it, so a cap must allow `earlierArgs`. */
function countAmounts({ amounts }: ToolUsage, args: JsonObject, earlierArgs: readonly unknown[] = []): void {
  for (const [name, amount] of Object.entries(args)) {
    if (typeof amount !== "number" || !isAmountName(name)) continue;
    const values = [amount, ...earlierArgs.map((version) => (isRecord(version) ? version[name] : undefined))];
    const usable = values.every((value): value is number => typeof value === "number" && value >= 0);
    const range = amounts.get(name) ?? { calls: 0, least: amount, most: amount };
    amounts.set(name, range);
    if (!usable) continue;
    range.calls++;
    range.least = Math.min(range.least, ...values);
    range.most = Math.max(range.most, ...values);
  }
}
