// Compares the rule with mvdan/sh, an independent parser, on generated scripts.
import fc from "fast-check";
import { parse } from "sh-syntax";
import { expect, test } from "vitest";
import { evaluate } from "../../../src/policy/evaluate.ts";
import { createPolicy } from "../../fixture.ts";

const policy = createPolicy({ Bash: { shell: { argument: "command", allow: ["ls", "echo"] } } });

const fillTemplate = (templates, first, second) =>
  fc
    .tuple(fc.constantFrom(...templates), first, second)
    .map(([template, a, b]) => template.replace(/[AB§]/g, (key) => ({ A: a, B: b, "§": "$" })[key]));

const { script } = fc.letrec((tie) => ({
  word: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("a", "make", "'; make'", '"a b"', "$x", "*.ts", "\\;", "$'\\''", "a#b", "$((1))"),
    fillTemplate(["$(A)", '"$(A)"', "`A`", "<(A)", "'A'", '"A"'], tie("script"), fc.constant("")),
    fillTemplate(["AB", "§{x:-A}", '"§{x#A}"', "{A,B}", "§{x/A/B}"], tie("word"), tie("word")),
  ),
  script: fc.oneof(
    { maxDepth: 3 },
    fillTemplate(
      ["ls", "echo A", "echo A B", "ls A 2>&1", "ls >/dev/null", "ls <<< A", "make A", "ls > A", "x=A ls"],
      tie("word"),
      tie("word"),
    ),
    fillTemplate(["ls A", "echo A B", "ls <<E\nA\nE\nls", "ls <<'E'\nA\nE\nls"], tie("word"), tie("word")),
    fillTemplate(
      [
        "A; B",
        "A && B",
        "A | B",
        "A\nB",
        "( A )",
        "{ A; }",
        "if A; then B; fi",
        "case a in a) A;; esac",
        "A # B",
      ],
      tie("script"),
      tie("script"),
    ),
  ),
}));

const insertion = fc.constantFrom("", "", "", "'", '"', "\\", "\n", "#", "`", ")", "}", "$", ";", "\\\n");
const mutatedScript = fc.tuple(script, insertion, fc.nat()).map(([text, inserted, position]) => {
  const offset = position % (text.length + 1);
  return text.slice(0, offset) + inserted + text.slice(offset);
});

function* listNodes(value) {
  if (typeof value !== "object" || value === null) return;
  if (value.type) yield value;
  for (const child of Object.values(value)) yield* listNodes(child);
}

function readText(node) {
  if (node.type === "Lit") return node.value.replace(/\\\n?/g, "");
  return node.type === "SglQuoted" ? node.value : (node.parts?.map(readText).join("") ?? "<computed>");
}

function isForbidden(node, source) {
  if (node.type === "CallExpr") return !node.args[0] || !["ls", "echo"].includes(readText(node.args[0]));
  if (node.type !== "Redirect") return ["Assign", "FuncDecl", "DeclClause"].includes(node.type);
  const operator = source.slice(node.start, node.word.start);
  return operator.includes(">") && !/^(?:\/dev\/null|\d)$/.test(readText(node.word));
}

test("the second parser finds no other command, assignment or output file in an allowed script", async () => {
  const counts = { compared: 0, blocked: 0, unparsed: 0 };
  for (const command of new Set(fc.sample(mutatedScript, { seed: 17, numRuns: 2500 }))) {
    if (evaluate(policy, { tool: "Bash", args: { command } }).verdict !== "allow") {
      counts.blocked++;
      continue;
    }
    const file = await parse(command).catch(() => undefined);
    counts[file ? "compared" : "unparsed"]++;
    expect(
      [...listNodes(file)].filter((node) => isForbidden(node, command)),
      command,
    ).toEqual([]);
  }
  expect(counts.compared).toBeGreaterThan(500);
  expect(counts.blocked).toBeGreaterThan(500);
  // Bash parses backticks and here-documents only when it expands them, and mvdan/sh is stricter.
  expect(counts.unparsed).toBeLessThan(counts.compared / 20);
}, 60_000);
