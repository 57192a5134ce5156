import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { isPostgresMissing, runSql, startPostgres } from "@checkrein/testing/postgres";
import { describe, expect, it, onTestFinished } from "vitest";
import { COMMANDS } from "../src/commands.ts";
import { createTempDirectory, runCli } from "./helpers/cli.ts";
import { startInBackground } from "./helpers/server.ts";
import { expectUsageError, openShop } from "./helpers/shop.ts";

const names = Object.values(COMMANDS).flatMap(Object.keys);

describe("help", () => {
  it("lists every command, and so does the manual", async () => {
    const { code, stdout } = await runCli(["--help"]);
    const manual = readFileSync(new URL("../../../docs/cli.md", import.meta.url), "utf8");
    expect(code).toBe(0);
    for (const name of names) {
      expect(stdout).toContain(`\n  ${name} `);
      expect(manual).toContain(`| [\`${name}\`]`);
    }
  });

  it("prints a subcommand's options and examples", async () => {
    const { stdout } = await runCli(["approvals", "approve", "--help"]);
    expect(stdout).toMatch(/--edit.*--json.*Examples:\n {2}checkrein approvals approve/s);
  });

  it("suggests a correction for a misspelt command", async () => {
    expect(await runCli(["evnts"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Did you mean events?"),
    });
  });
});

it.for([
  ["events --store typo.db", "There is no store at"],
  ["kill --all --store typo.db", "There is no store at"],
  ["approvals reject ID", "There is no store at"],
  ["kill", "Name one switch"],
  ["kill --agent a --agent b", "--agent can be given only once"],
  ["kill --agent --json", "--agent needs a value"],
  ["kill --all --store=", "--store needs a value"],
  ["settle ID", "--done or --not-done"],
  ["prune --before 3m", "minutes or months"],
  ["prune --before 2999-01-01", "in the future"],
  ["events --since 01/02/2027", "is not a time"],
  ["events --since 2027-01-04T09:00", "no time zone"],
  ["events --verdict blocked", "one of: allow, block"],
  ["events --store a.db --url b", "Choose one"],
  ["keys create --kind admin", "--name"],
  ["keys creat", "one of: list, create"],
])("rejects `%s` with one message, and creates no file", async ([line, message]) => {
  const cwd = createTempDirectory();
  expectUsageError(await runCli(line.split(" "), { cwd }), message);
  expect(readdirSync(cwd)).toEqual([]);
});

it.skipIf(isPostgresMissing())(
  "does not create a schema unless asked, and never prints its password",
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.close());
    const database = await postgres.createDatabase();
    expectUsageError(await runCli(["kill", "--all", "--store", database]), /no .*store/);
    expect(await runSql(database, "select from pg_namespace where nspname = 'checkrein'")).toEqual([]);

    const url = Object.assign(new URL(database), { password: "hunter2", pathname: "missing" }).href;
    for (const args of [
      ["events", "--store", url],
      ["events", `--stor=${url}`],
      ["keys", "create", "--agent", "a", "--store", url.replace("://", ":/")],
      ["serve", "--policy", url],
    ]) {
      const { code, stdout, stderr } = await runCli(args, { cwd: createTempDirectory() });
      expect(code, stderr).toBe(2);
      expect(stdout + stderr).not.toContain("hunter2");
    }
  },
);

it("shows progress and colour when its streams are terminals", async () => {
  const slowGateway = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void slowGateway.close());
  await once(slowGateway, "listening");
  const asked = once(slowGateway, "request");
  const env = {
    CHECKREIN_URL: `http://127.0.0.1:${(slowGateway.address() as AddressInfo).port}`,
    CHECKREIN_KEY: "ckr_test",
    TERM: "xterm-256color",
    CI: undefined,
    NODE_OPTIONS: "--import=data:text/javascript,process.stdout.isTTY=process.stderr.isTTY=true",
  };
  const { printed, ended } = startInBackground(["verify"], { env });
  await printed(/Verifying…/);
  const [, response] = await asked;
  response.end(JSON.stringify({ ok: true, events: 0, checkpoint: { version: 1, heads: [] } }));
  expect(await ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("\u001b[32mThe log verifies"),
  });
});

it.for([
  "check",
  "replay calls",
  "serve --port 0",
  "mcp -- node",
  "workflow show order 1",
  "keys create --agent shop",
])("%s reads the policy that CHECKREIN_POLICY names", async (line) => {
  const env = { CHECKREIN_POLICY: "elsewhere.yaml" };
  const { stderr } = await runCli(line.split(" "), { cwd: createTempDirectory(), env });
  expect(stderr).toContain("elsewhere.yaml");
});

it("records CHECKREIN_BY as the operator, unless --by is given", async () => {
  const shop = await openShop();
  shop.env.CHECKREIN_BY = "dana";
  await shop.runExpectingSuccess("kill", "--agent", "shop");
  await shop.runExpectingSuccess("kill", "--all", "--by", "lee");
  expect(await shop.admin.events()).toMatchObject([{ by: "dana" }, { by: "lee" }]);
});

it("exits with 4 and a stack trace on an unexpected error", async () => {
  const cwd = createTempDirectory();
  writeFileSync(join(cwd, "fault.cjs"), 'process.stdout.write = () => { throw new TypeError("Planted."); };');
  const { code, stderr } = await runCli(["--version"], {
    cwd,
    env: { NODE_OPTIONS: "--require ./fault.cjs" },
  });
  expect(code).toBe(4);
  expect(stderr).toMatch(/^error: This is a bug in Checkrein\. TypeError: Planted\.\n +at /);
});
