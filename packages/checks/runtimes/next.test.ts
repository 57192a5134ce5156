// Run `npm run pack` first.
import { cpSync } from "node:fs";
import { join } from "node:path";
import getPort from "get-port";
import { expect, it, onTestFinished, vi } from "vitest";
import { createProject } from "../packaging/project.ts";
import { EXPECTED_TARGET_REPORTS, installProject, startServices } from "./helpers.ts";

it("a Next.js standalone build runs core, the client and the PostgreSQL store", async () => {
  const source = await installProject("next", "react", "react-dom");
  await source.$`node_modules/.bin/next build`;

  const deployment = createProject();
  cpSync(join(source.path, ".next/standalone"), deployment.path, { recursive: true, verbatimSymlinks: true });
  await source.$`rm -r node_modules`;
  const port = await getPort({ host: "127.0.0.1" });
  const server = deployment.$({
    env: { HOSTNAME: "127.0.0.1", PORT: String(port) },
    reject: false,
  })`node server.js`;
  onTestFinished(() => void server.kill());

  const url = `http://127.0.0.1:${port}/scenario`;
  await vi.waitFor(() => fetch(url, { method: "OPTIONS" }), 30_000);
  const response = await fetch(url, { method: "POST", body: JSON.stringify(await startServices()) });
  expect(await response.json()).toMatchObject(EXPECTED_TARGET_REPORTS);
});
