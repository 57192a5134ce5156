#!/usr/bin/env node
// CommonJS, because Node starts it sooner than an ES module.
const argv = process.argv.slice(2);
const isHookEvent =
  argv[0] === "hook" && argv[1] === "run" && !/^(?:--help|-h)$/.test(argv.slice(2).join(" "));

async function start() {
  const { loadBundle } = require("../dist/launcher.cjs");
  const { exports, policyCache } = loadBundle(isHookEvent ? "hook" : "main", argv);
  if (isHookEvent) await exports.runHook(argv.slice(2), policyCache);
  else process.exitCode = await exports.main(argv);
}

start().catch((error) => {
  if (!isHookEvent) throw error;
  // A coding agent runs the tool after any other exit code.
  process.stderr.write(`Checkrein could not start, so this is blocked: ${error?.message}\n`);
  process.exit(2);
});
