import { execFile, execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { createAdmin, createGuard, definePolicy } from "@checkrein/core";
import { createEventDraft, recordEvents, times } from "@checkrein/testing/store";
import { describe, expect, it, vi } from "vitest";
import { connect, createTempPath, disableRandomUpdates, openStore } from "./helpers.ts";

const policy = definePolicy({ version: 1, agents: { support: { declared_tools: { ping: {} } } } });
const ping = (store) => createGuard({ policy, store }).run({ tool: "ping", args: {} }, () => "pong");
const setState = (store, value) => store.transact((tx) => tx.set("state", value, "always"));
const getState = (store) => store.transact((tx) => tx.get("state"));
const writeEvents = (store, tool) =>
  recordEvents(
    store,
    times(1100, () => createEventDraft({ tool })),
  );
const FILE_SUFFIXES = ["", "-wal", "-shm"];

/** Returns the arguments of `execFile` that run `code` in another process, with `store` open on `path`. */
function getChildArguments(path, code) {
  const script = `import { createAdmin } from "@checkrein/core"; import { sqliteStore } from "./dist/index.js";
    const store = await sqliteStore(process.argv[1], { lockTimeoutMs: 30_000 }); ${code}`;
  return [
    process.execPath,
    ["--input-type=module", "-e", script, path],
    { cwd: new URL("..", import.meta.url) },
  ];
}

const KILL_ALL = 'await createAdmin({ store }).kill({ by: "operator" }); await store.close();';

const BACKUP_METHODS = {
  "VACUUM INTO": (path, backup) => connect(path).exec(`VACUUM INTO '${backup}'`).close(),
  "the backup API": async (path, backup) => {
    const db = connect(path);
    await db.backup(backup);
    db.close();
  },
  "a copy of the closed file": (path, backup) => copyFileSync(path, backup),
};

const deleteAndCopy = (suffixes) => (backup, path) => {
  for (const suffix of suffixes) rmSync(path + suffix);
  copyFileSync(backup, path);
};

const RESTORE_METHODS = {
  "renamed over the file": renameSync,
  "copied over the file in place": (backup, path) => execFileSync("cp", ["-p", backup, path]),
  "copied after deleting the file": deleteAndCopy([""]),
  "copied after deleting the file and its WAL": deleteAndCopy(["", "-wal"]),
  "copied after deleting all three files": deleteAndCopy(FILE_SUFFIXES),
};

async function createBackup(method = "VACUUM INTO") {
  const [path, backup] = [createTempPath(), createTempPath()];
  const store = await openStore(path);
  await setState(store, "backed up");
  await writeEvents(store, "old");
  await store.close();
  await BACKUP_METHODS[method](path, backup);
  chmodSync(backup, 0o644);
  return { path, backup };
}

async function expectRestored(store, path) {
  expect(await getState(store)).toBe("backed up");
  expect(await store.events({ tool: "lost", limit: 1 })).toEqual([]);
  await writeEvents(store, "lost");
  expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true });
  expect(FILE_SUFFIXES.map((suffix) => statSync(path + suffix).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  await store.close();
  expect(connect(path).pragma("integrity_check", { simple: true })).toBe("ok");
}

async function openAndDiverge(path) {
  const store = await openStore(path);
  await setState(store, "lost");
  await writeEvents(store, "lost");
  return store;
}

describe.each(Object.keys(BACKUP_METHODS))("a backup made by %s", (backupMethod) => {
  describe.each(Object.entries(RESTORE_METHODS))("and %s", (_, restore) => {
    it("is used by a running guard, which obeys a kill switch set afterwards", async () => {
      const { path, backup } = await createBackup(backupMethod);
      const store = await openAndDiverge(path);
      restore(backup, path);
      const operatorStore = await openStore(path);
      await createAdmin({ store: operatorStore }).kill({ by: "operator" });
      await operatorStore.close();
      expect(await ping(store)).toMatchObject({ verdict: "block", rule: "killed" });
      await expectRestored(store, path);
    });

    it("is not modified by closing a store that had the old file open", async () => {
      const { path, backup } = await createBackup(backupMethod);
      const store = await openAndDiverge(path);
      const expected = readFileSync(backup);
      restore(backup, path);
      await store.close();
      expect(readFileSync(path).equals(expected)).toBe(true);
      await expectRestored(await openStore(path), path);
    });
  });
});

it("obeys a kill switch that another process sets before the guard detects the restore", async () => {
  const { path, backup } = await createBackup();
  const store = await openAndDiverge(path);
  renameSync(backup, path);
  execFileSync(...getChildArguments(path, KILL_ALL));
  expect(await ping(store)).toMatchObject({ verdict: "block", rule: "killed" });
  await expectRestored(store, path);
});

it("releases an overwritten file while idle, so that another process can open it", async () => {
  const { path, backup } = await createBackup();
  const store = await openAndDiverge(path);
  copyFileSync(backup, path);
  await promisify(execFile)(...getChildArguments(path, KILL_ALL));
  expect(await ping(store)).toMatchObject({ verdict: "block", rule: "killed" });
  await expectRestored(store, path);
});

it("leaves a self-contained file when a process exits without closing its store", () => {
  const path = createTempPath();
  execFileSync(...getChildArguments(path, 'await store.transact((tx) => tx.set("state", 1, "always"));'));
  expect(readdirSync(dirname(path))).toEqual(["store.db"]);
});

it("blocks calls while the file is missing or incomplete, and creates no empty store", async () => {
  const { path, backup } = await createBackup();
  const store = await openAndDiverge(path);
  rmSync(path);
  expect(await ping(store)).toMatchObject({
    rule: "unavailable",
    reason: expect.stringContaining("missing"),
  });
  for (const byteCount of [0, 20_000]) {
    execFileSync("dd", [`if=${backup}`, `of=${path}`, "bs=1", `count=${byteCount}`], { stdio: "ignore" });
    const outcome = await ping(store);
    expect(outcome).toMatchObject({ verdict: "block", rule: "unavailable" });
    expect(outcome.reason).not.toContain(path);
  }
  copyFileSync(backup, path);
  await expectRestored(store, path);
});

it("rejects a transaction during which the file is replaced", async () => {
  const { path, backup } = await createBackup();
  const store = await openStore(path);
  const transaction = store.transact((tx) => {
    tx.set("state", "lost", "always");
    renameSync(backup, path);
  });
  await expect(transaction).rejects.toThrow("replaced during a transaction");
  await expectRestored(store, path);
});

it("does not add the old file's events to the search index of a restored one", async () => {
  disableRandomUpdates();
  const [path, backup] = [createTempPath(), createTempPath()];
  const [store, backupStore] = [await openStore(path), await openStore(backup)];
  const createDrafts = (word) =>
    times(600, () => ({ ...createEventDraft(), text: JSON.stringify({ time: 1, input: word }) }));
  await recordEvents(backupStore, createDrafts("restored"));
  await backupStore.close();
  await recordEvents(store, createDrafts("lost"));
  // The indexer parses each event after it has read it, and before it writes the segment.
  const parse = JSON.parse;
  const parseSpy = vi.spyOn(JSON, "parse").mockImplementation((text) => {
    if (text.includes("lost") && existsSync(backup)) renameSync(backup, path);
    return parse(text);
  });
  await store.searchIndexer.update();
  parseSpy.mockRestore();
  expect(await createAdmin({ store }).events({ search: "restored" })).toHaveLength(600);
});

it("follows a symlink that is pointed at a backup", async () => {
  const { path, backup } = await createBackup();
  const link = createTempPath();
  symlinkSync(path, link);
  const store = await openAndDiverge(link);
  rmSync(link);
  symlinkSync(backup, link);
  await expectRestored(store, backup);
});

describe("the WAL of a crashed process", () => {
  async function crashAfterCommit() {
    const files = await createBackup();
    const code =
      'await store.transact((tx) => tx.set("state", "committed", "always")); process.kill(process.pid, "SIGKILL");';
    expect(spawnSync(...getChildArguments(files.path, code)).signal).toBe("SIGKILL");
    return files;
  }

  it.each(Object.entries(RESTORE_METHODS))("is not applied to a backup %s", async (_, restore) => {
    const { path, backup } = await crashAfterCommit();
    restore(backup, path);
    await expectRestored(await openStore(path), path);
  });

  it("is applied to its own file, also when both are copied to another directory", async () => {
    const { path } = await crashAfterCommit();
    const copy = createTempPath();
    for (const suffix of FILE_SUFFIXES) copyFileSync(path + suffix, copy + suffix);
    for (const file of [path, copy]) expect(await getState(await openStore(file))).toBe("committed");
  });
});

it.each([
  "PRAGMA wal_checkpoint",
  "PRAGMA wal_checkpoint(TRUNCATE)",
  "VACUUM",
  "VACUUM; PRAGMA wal_checkpoint",
])("loses no commit when another connection runs %s", async (statement) => {
  const { path } = await createBackup();
  const store = await openStore(path);
  for (const value of [1, 2, 3]) {
    await setState(store, value);
    connect(path).exec(statement);
    expect([await getState(await openStore(path)), await getState(store)]).toEqual([value, value]);
  }
});

const lacksSqliteShell = process.env.CHECKREIN_NO_SKIP !== "1" && spawnSync("sqlite3", ["-version"]).error;

it.skipIf(lacksSqliteShell)("is backed up and restored, while open, by the README's commands", async () => {
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const [backupCommand, restoreCommand] = readme.match(/^.*sqlite3 .*checkrein\.db .*$/gm);
  const cwd = dirname(createTempPath());
  const path = `${cwd}/checkrein.db`;
  const store = await openStore(path);
  await setState(store, "backed up");
  execFileSync("sh", ["-c", backupCommand], { cwd });
  expect(statSync(`${cwd}/backup.db`).mode & 0o777).toBe(0o600);
  await setState(store, "lost");
  await writeEvents(store, "lost");
  execFileSync("sh", ["-c", restoreCommand], { cwd });
  await expectRestored(store, path);
});
