import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

// It runs the built package, since a child process cannot load the source.
const PRELUDE = `
  import { createGuard, definePolicy, memoryStore, parsePolicy } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
  const MiB = 2 ** 20;
  const text = (length) => Buffer.alloc(length, "lorem ipsum ").toString();
  const nested = (levels) => Array.from({ length: levels }).reduce((inner) => ({ inner }), 1);
  const policy = definePolicy({ version: 1, agents: { clerk: { declared_tools: {
    plain: {},
    checked: { redact: ["card_number", "email"], withhold_if: "result == null" },
    pairs: { require: [{ that: "args.a.all(x, args.b.all(y, x != y))" }] },
    keyed: { limits: [{ name: "once", by: "args.id", max: 1 }] },
  } } } });
  const guard = createGuard({ policy, store: memoryStore() });
  const run = (tool, args, result = 1) => guard.run({ tool, args, turn: "t1" }, () => result).then(({ verdict, reason }) => reason ?? verdict);
  const pairs = (length) => run("pairs", { a: Array(length).fill(1), b: Array(length).fill(2) });
  const head = 'version: 1\\nagents: { clerk: { declared_tools: { "*": {} } } }\\n# ';
  const load = async (bytes) => parsePolicy(head + text(bytes - head.length)).mode;
`;

/** What each expression returns, in a process whose heap is capped. */
async function inChild(megabytes, ...expressions) {
  const script = `${PRELUDE} console.log(JSON.stringify([${expressions.map((each) => `await ${each}`)}]));`;
  const flags = [`--max-old-space-size=${megabytes}`, "--input-type=module", "--eval", script];
  return JSON.parse((await promisify(execFile)(process.execPath, flags)).stdout);
}

test.each([
  ["arguments of text", 96, (over) => `run("plain", { a: text(4 * MiB - 8 + ${over}) })`, "4 MiB"],
  ["arguments of wide text", 96, (over) => `run("plain", { a: "é".repeat(2 * MiB - 4 + ${over}) })`, "4 MiB"],
  [
    "arguments of numbers",
    192,
    (over) => `run("plain", { a: Array(2 * MiB - 4 + ${over}).fill(1) })`,
    "4 MiB",
  ],
  ["nested arguments", 64, (over) => `run("plain", nested(64 + ${over}))`, "64 levels"],
  ["a result", 192, (over) => `run("plain", {}, text(32 * MiB - 2 + ${over}))`, "32 MiB"],
  ["a checked result", 192, (over) => `run("checked", {}, text(32 * MiB - 2 + ${over}))`, "32 MiB"],
  [
    "a checked result of rows",
    320,
    (over) =>
      `run("checked", {}, Array.from({ length: MiB / 4 - 1 + ${over} }, (_, i) => ({ note: text(116) })))`,
    "32 MiB",
  ],
  ["a rule over two lists", 64, (over) => `pairs(${over ? 5000 : 500})`, "work budget"],
])("%s: just under the limit passes, and just over is blocked by name", async (_, megabytes, make, limit) => {
  expect(await inChild(megabytes, make(0), make(1))).toEqual(["allow", expect.stringContaining(limit)]);
});

test("a policy may have 4 MiB, and no more", async () => {
  const answers = await inChild(96, "load(4 * MiB)", "load(4 * MiB + 1).catch((error) => error.message)");
  expect(answers).toEqual(["block", expect.stringContaining("4 MiB")]);
});

test("what is far over a limit is blocked without being traversed", async () => {
  const doubling = "Array.from({ length: 60 }).reduce((half) => [half, half], text(100))";
  const answers = await inChild(
    192,
    `run("plain", { a: ${doubling} })`,
    `run("checked", {}, ${doubling})`,
    'run("plain", nested(100_000))',
    'run("checked", {}, new Array(2 ** 31))',
  );
  expect(answers).toEqual(
    ["4 MiB", "32 MiB", "64 levels", "32 MiB"].map((limit) => expect.stringContaining(limit)),
  );
});

test("the memory store keeps no more of a long key than it counts", async () => {
  const many = `(async () => {
    for (let i = 0; i < 90; i++) await run("keyed", { id: i + text(MiB) });
    return run("keyed", { id: 0 + text(MiB) });
  })()`;
  expect(await inChild(64, many)).toEqual([expect.stringContaining('limit "once"')]);
});
