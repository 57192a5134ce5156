import { execFile } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { createFixture } from "./fixture.ts";

const PROGRAM = `import { connectGuard } from "../dist/index.js";
  connectGuard({ url: process.env.URL, key: process.env.KEY }).then(async (guard) => {
    const calls = [1, 5000, 2].map((amount) => guard.preCheck({ tool: "refund", args: { amount } }));
    console.log((await Promise.all(calls)).map(({ verdict }) => verdict).join());
  });`;

test.each([
  ["Node share one request", undefined, ["/v1/pre-checks"]],
  ["workerd each have a request", ["workerd", "module"], Array(3).fill("/v1/pre-check")],
])("concurrent checks from an esbuild bundle for %s", async (_, conditions, expectedPaths) => {
  const { url, key } = await createFixture();
  const paths = [];
  const recordPath = ({ request }) => paths.push(request.url);
  subscribe("http.server.request.start", recordPath);
  onTestFinished(() => void unsubscribe("http.server.request.start", recordPath));

  const stdin = { contents: PROGRAM, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, platform: "node", conditions, write: false });
  const execution = promisify(execFile)(process.execPath, { env: { URL: url, KEY: key } });
  execution.child.stdin.end(outputFiles[0].text);
  expect((await execution).stdout).toBe("allow,block,allow\n");
  expect(paths).toEqual(["/v1/setup", ...expectedPaths]);
});
