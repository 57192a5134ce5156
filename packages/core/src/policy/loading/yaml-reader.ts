import {
  type Alias,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { isRecord, setOwnProperty } from "../../util/json.ts";
import { PLAIN_NUMBER, quoteName } from "../../util/wording.ts";
import type { Path } from "./policy-error.ts";

/** A value with its source offset, and the same for its members. */
export interface LocatedValue {
  value: unknown;
  offset: number;
  /** The approximate number of values that it contains once every alias is expanded. */
  expandedSize: number;
  members?: Map<string | number, LocatedValue>;
}

export interface Diagnostic {
  offset: number;
  path: Path;
  message: string;
  fix?: string;
}

const MAX_ALIASED_VALUE_COUNT = 1_000_000;
const MAX_DEPTH = 100;

// These match only single words, since prose may contain any character.
const CURLY_QUOTED = /^[“”„‘’«]\S*[“”‘’»]$/;
const INVISIBLE_AT_BOUNDARY = /^(?:[\s\u200b-\u200f\u2060][^ ]*|[^ ]*[\s\u200b\u200e\u200f\u2060])$/;
const DOTTED_THOUSANDS = /^[1-9]\d{0,2}\.\d\d0$/;
const CAP_KEYS = new Set<unknown>(["max_amount", "max"]);

export const QUOTE_STAR = 'If it is a wildcard, put it in quotes, such as "*" or "*_admin".';
export const QUOTE_BANG = "If it is an expression, put all of it in single quotes, such as '!args.urgent'.";

/**
 * Converts YAML nodes to values. The library's own conversion drops tags that it does not know, and takes
 * quadratic time to resolve aliases and to find duplicate keys.
 */
export class YamlReader {
  readonly diagnostics: Diagnostic[] = [];
  /** The value is too large or too deeply nested to be read further. */
  exceedsLimit = false;
  readonly #anchors = new Map<string, LocatedValue>();
  #aliasedValueCount = 0;

  readNode(node: ParsedNode | null, path: Path): LocatedValue {
    const offset = node?.range[0] ?? 0;
    if (path.length > MAX_DEPTH)
      this.#reportLimit(offset, path, `The file is nested past the limit of ${MAX_DEPTH} levels.`);
    if (node === null || this.exceedsLimit) return { value: null, offset, expandedSize: 1 };
    if (isAlias(node)) return this.#readAlias(node, offset, path);
    if (node.tag && node.tag !== "tag:yaml.org,2002:str") {
      const message = `YAML parses ${quoteName(node.tag)} as a tag, and would drop it.`;
      this.diagnostics.push({ offset, path, message, fix: QUOTE_BANG });
    }
    if (node.anchor) this.#anchors.delete(node.anchor);
    let located: LocatedValue;
    if (isMap(node)) located = this.#readMap(node, path);
    else if (isSeq(node)) located = this.#readSequence(node, path);
    else {
      this.#checkTypography(node, path);
      located = { value: node.value, offset, expandedSize: 1 + (node.source.length >> 6) };
    }
    if (node.anchor) this.#anchors.set(node.anchor, located);
    return located;
  }

  /** Reports word-processor formatting, which would make a name match nothing or a cap wrong by a factor of 1,000. */
  #checkTypography({ type, source, range: [offset] }: Scalar.Parsed, path: Path): void {
    if (type !== "PLAIN") return;
    const report = (problem: string, fix: string): number =>
      this.diagnostics.push({ offset, path, message: `${quoteName(source)} ${problem}.`, fix });
    if (CURLY_QUOTED.test(source))
      report("is in curly quotes, which would be part of it", "Use straight quotes.");
    else if (INVISIBLE_AT_BOUNDARY.test(source))
      report("starts or ends with a no-break or invisible space", "Remove it, or type the line again.");
    else if (DOTTED_THOUSANDS.test(source) && (CAP_KEYS.has(path.at(-1)) || path.at(-2) === "variables"))
      report(`could mean ${Number(source)} or ${source.replace(".", "")}`, "Write the one that you mean.");
  }

  #reportLimit(offset: number, path: Path, message: string): void {
    if (!this.exceedsLimit) this.diagnostics.push({ offset, path, message });
    this.exceedsLimit = true;
  }

  #readAlias({ source }: Alias, offset: number, path: Path): LocatedValue {
    const target = this.#anchors.get(source);
    if (!target) {
      const message = `YAML parses ${quoteName(`*${source}`)} as an alias, and no anchor of that name comes before it.`;
      this.diagnostics.push({ offset, path, message, fix: QUOTE_STAR });
      return { value: `*${source}`, offset, expandedSize: 1 };
    }
    this.#aliasedValueCount += target.expandedSize;
    if (this.#aliasedValueCount > MAX_ALIASED_VALUE_COUNT) {
      this.#reportLimit(
        offset,
        path,
        `The aliases expand past the limit of ${MAX_ALIASED_VALUE_COUNT / 1e6} million values.`,
      );
    }
    return target;
  }

  #readSequence(node: YAMLSeq.Parsed, path: Path): LocatedValue {
    const items = node.items.map((item, index) => this.readNode(item as ParsedNode, [...path, index]));
    const value = items.map((item) => item.value);
    return {
      value,
      offset: node.range[0],
      expandedSize: sumExpandedSizes(items),
      members: new Map(items.entries()),
    };
  }

  #readMap(node: YAMLMap.Parsed, path: Path): LocatedValue {
    const members = new Map<string | number, LocatedValue>();
    for (const { key, value } of node.items) {
      const offset = key?.range[0] ?? node.range[0];
      const report = (message: string, fix: string): number =>
        this.diagnostics.push({ offset, path, message, fix });
      if (!isScalar(key) || key.tag) {
        report("A key must be a plain string.", isAlias(key) ? QUOTE_STAR : "Put it in quotes.");
        continue;
      }
      // The source text, so that 007 stays 007.
      const name = key.source;
      this.#checkTypography(key, [...path, name]);
      if (node.flow && value === null && /^\d/.test(name)) {
        report(`The comma before ${name} splits a number in two.`, PLAIN_NUMBER);
      } else if (members.has(name)) {
        report(`The key ${quoteName(name)} is defined twice.`, "Keep one, or merge the two.");
      } else members.set(name, { ...this.readNode(value, [...path, name]), offset });
    }
    this.#applyMergeKey(members, path);
    const value: Record<string, unknown> = {};
    for (const [name, member] of members) setOwnProperty(value, String(name), member.value);
    return { value, offset: node.range[0], expandedSize: sumExpandedSizes(members.values()), members };
  }

  /** A map's own keys override merged ones, and an earlier source overrides a later one. */
  #applyMergeKey(members: Map<string | number, LocatedValue>, path: Path): void {
    const merge = members.get("<<");
    if (!merge) return;
    members.delete("<<");
    for (const source of Array.isArray(merge.value) ? (merge.members?.values() ?? []) : [merge]) {
      if (!isRecord(source.value)) {
        this.diagnostics.push({
          offset: merge.offset,
          path,
          message: "<< accepts a map, or a list of maps.",
        });
        continue;
      }
      for (const [name, member] of source.members ?? []) if (!members.has(name)) members.set(name, member);
    }
  }
}

function sumExpandedSizes(members: Iterable<LocatedValue>): number {
  let expandedSize = 1;
  for (const member of members) expandedSize += member.expandedSize;
  return expandedSize;
}
