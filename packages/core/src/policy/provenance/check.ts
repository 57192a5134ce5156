// Evaluates a tool's `provenance` rules on one call.
import {
  formatValuePath,
  MAX_RECORDED_SOURCE_COUNT,
  type Source,
  type ValueSource,
} from "../../model/provenance.ts";
import type { Json } from "../../util/json.ts";
import type { Bindings } from "../bindings.ts";
import { applyRuleMode } from "../rule-mode.ts";
import type { CompiledSource, ProvenanceRule } from "../rules/provenance.ts";
import type { RuleState } from "../rules/rule-kind.ts";
import { type Block, createBlock } from "../violations.ts";
import { type Scalar, visitSelection } from "./selection.ts";

const MAX_KEY_LENGTH = 64;
/** Less than an event's field may have, which would otherwise be truncated to a string. */
const MAX_RECORDED_BYTES = 12_000;

type Path = Readonly<ValueSource["path"]>;

/** Collects the sources that a call's event and approval show. */
export class SourceRecorder {
  readonly #entries: ValueSource[] = [];
  #untracedCount = 0;

  /** True once no further value could be recorded. */
  get isFull(): boolean {
    return this.#untracedCount >= MAX_RECORDED_SOURCE_COUNT;
  }

  add(path: Path, from: Source | null): void {
    if (from === null) this.#untracedCount++;
    if (this.#entries.length === MAX_RECORDED_SOURCE_COUNT) {
      const replacedIndex = from === null ? this.#entries.findLastIndex((entry) => entry.from !== null) : -1;
      if (replacedIndex < 0) return;
      this.#entries.splice(replacedIndex, 1);
    }
    this.#entries.push({ path: path.map(truncateKey), from });
  }

  listSources(): ValueSource[] | undefined {
    const entries = this.#entries;
    if (entries.length === 0) return undefined;
    if (entries.length === 1 || Buffer.byteLength(JSON.stringify(entries)) <= MAX_RECORDED_BYTES)
      return entries;
    let byteCount = 0;
    return entries
      .toSorted((a, b) => Number(a.from !== null) - Number(b.from !== null))
      .filter((entry) => {
        byteCount += Buffer.byteLength(JSON.stringify(entry)) + 1;
        return byteCount <= MAX_RECORDED_BYTES;
      });
  }
}

function truncateKey(step: string | number): string | number {
  return typeof step === "string" && step.length > MAX_KEY_LENGTH ? "…" : step;
}

/** A rule that asks leaves its request in `bindings`, so that a later rule can still block the call. */
export function checkProvenance(
  tool: string,
  rules: readonly ProvenanceRule[],
  bindings: Bindings,
  state: RuleState,
): Block | undefined {
  for (const rule of rules) {
    const problem = traceArgument(rule, bindings, state);
    if (problem === undefined) continue;
    if (rule.asks && rule.mode !== "warn") {
      if (!bindings.approvalRequest) bindings.requestApproval(rule, problem);
      continue;
    }
    const violation = createBlock(tool, "provenance", `${problem} ${formatAdvice(rule)}`, rule.place);
    const block = applyRuleMode(violation, bindings, rule);
    if (block) return block;
  }
  return undefined;
}

/** Records the source of each selected value, and describes the first value that has none. */
function traceArgument(
  { selector, sources }: ProvenanceRule,
  bindings: Bindings,
  state: RuleState,
): string | undefined {
  state.sources ??= new SourceRecorder();
  const recorder = state.sources;
  let problem: string | undefined;
  const describeArgument = (path: Path): string => `The argument ${formatValuePath(path.map(truncateKey))}`;
  visitSelection(bindings.args as Json, selector, {
    onScalar(value: Scalar, path) {
      if (problem !== undefined && recorder.isFull && !bindings.willRerun()) return;
      const source = state.findSource(value, sources);
      recorder.add(path, source ?? null);
      if (!source) problem ??= `${describeArgument(path)} has a value from no trusted source.`;
    },
    onMismatch(path) {
      recorder.add(path, null);
      problem ??= `${describeArgument(path)} must be an object, so that ${selector.join(".")} can be checked.`;
    },
  });
  return problem;
}

function formatAdvice({ sources }: ProvenanceRule): string {
  const options = new Set(sources.map(describeOption));
  const trustsUser = sources.some(({ kind }) => kind === "user");
  const fallback = trustsUser ? "ask the user to write it" : "tell the user";
  return `Use a value exactly as ${[...options].join(", or as ")}. If there is none, ${fallback}.`;
}

function describeOption({ source }: CompiledSource): string {
  if (source === "user") return "the user wrote it";
  if ("context" in source) return "the application supplied it";
  return `${source.tool} returned it${source.field === undefined ? "" : ` in ${source.field}`}`;
}
