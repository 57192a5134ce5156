import { expect, it, onTestFinished, vi } from "vitest";
import { getServerEnvironment } from "../../src/mcp/environment.ts";

it.each([
  ["CHECKREIN_KEY", "secret-1"],
  ["CHECKREIN_REVIEWER_KEY", "secret-1"],
  ["CHECKREIN_MCP_TOKEN", "secret-1"],
  ["CHECKREIN_STORE", "postgres://ana:secret-1@127.0.0.1/db"],
])("omits a copy of %s, even if the command does not use it", (name, value) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv(name, value).stubEnv("COPY", value).stubEnv("SERVER_SETTING", "kept");
  const { COPY, SERVER_SETTING } = getServerEnvironment();
  expect([COPY, SERVER_SETTING]).toEqual([undefined, "kept"]);
});
