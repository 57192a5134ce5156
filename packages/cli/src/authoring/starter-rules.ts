// The rules that a starter policy enforces for a tool.
import { guessRisk, splitName } from "@checkrein/core/internal/authoring";
import type { DiscoveredTool } from "./tool-discovery.ts";

const BROWSER_WORDS = new Set(["browser", "playwright", "puppeteer"]);
/** Browser servers mark these actions as destructive, although they enter nothing into a page. */
const VIEW_WORDS = new Set(
  "navigate back forward tab tabs close hover scroll resize emulate media".split(" "),
);

const WEB_URL_CONDITION = '!has(args.url) || args.url.matches("^(https?://|about:blank$)")';

/** True if the tool's name or its annotation shows that it only reads, and neither contradicts that. */
export function isLikelyReadOnly({ name, ownName = name, annotation }: DiscoveredTool): boolean {
  return annotation === "read-only"
    ? !hasDestructiveWord(ownName)
    : !annotation && guessRisk(ownName) === "low";
}

/** Returns lines of YAML. A tool that runs without approval is restricted to the use that makes it harmless. */
export function formatStarterRules(tool: DiscoveredTool): string[] {
  const { name, ownName = name, outputPathArgument, args } = tool;
  const reason = findApprovalReason(tool);
  if (reason) return [`needs_approval: true # ${reason}`];
  if (isViewAction(ownName) && args.some(([argument]) => argument === "url"))
    return formatRequirement(WEB_URL_CONDITION, "Use a URL that starts with http:// or https://.");
  if (!outputPathArgument || !isLikelyReadOnly(tool)) return [];
  return formatRequirement(
    `!has(args.${outputPathArgument})`,
    `It may not write a file, so omit ${outputPathArgument}.`,
  );
}

/** An annotation is the server's own claim, so it waives approval only for a name with no destructive word. */
function findApprovalReason({ name, ownName = name, annotation }: DiscoveredTool): string | undefined {
  if (isViewAction(ownName)) return undefined;
  if (annotation === "destructive") return "its annotation marks it as destructive";
  if (hasDestructiveWord(ownName)) return "its name suggests that it is destructive";
  const isHarmless = annotation === "read-only" || annotation === "additive" || guessRisk(ownName) !== "high";
  return isHarmless ? undefined : "its name does not show it to be safe";
}

function formatRequirement(condition: string, message: string): string[] {
  return ["require:", `  - that: '${condition}'`, `    else: ${message}`];
}

/** A name that starts with a reading verb is high risk only for such a word. */
function hasDestructiveWord(name: string): boolean {
  return guessRisk(`get_${name}`) === "high";
}

function isViewAction(name: string): boolean {
  const [first = "", ...others] = splitName(name);
  return BROWSER_WORDS.has(first) && others.length > 0 && others.every((word) => VIEW_WORDS.has(word));
}
