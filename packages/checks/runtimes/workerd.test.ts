// Run `npm run pack` first.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import getPort from "get-port";
import { expect, it, onTestFinished, vi } from "vitest";
import { EXPECTED_CALLS, EXPECTED_REPORT, installProject, startTestGateway } from "./helpers.ts";

/** Every outbound request of the worker goes to `gateway`. */
function formatConfig(port: number, gateway: { url: string }): string {
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
      services = [
        (name = "gateway", external = (address = "${new URL(gateway.url).host}", http = ())),
        (name = "main", worker = (
          modules = [(name = "bundle.js", esModule = embed "bundle.js")],
          compatibilityDate = "2025-09-15",
          compatibilityFlags = ["nodejs_compat"],
          bindings = [(name = "gateway", json = ${JSON.stringify(JSON.stringify(gateway))})],
          globalOutbound = "gateway",
        )),
      ],
    );`;
}

it("workerd runs core and the client, with a guard per request or shared between requests", async () => {
  const { path, $ } = await installProject("workerd");
  await build({
    entryPoints: [join(path, "worker.mjs")],
    outfile: join(path, "bundle.js"),
    bundle: true,
    format: "esm",
    // Wrangler's export conditions.
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*"],
  });
  const port = await getPort({ host: "127.0.0.1" });
  writeFileSync(join(path, "config.capnp"), formatConfig(port, await startTestGateway()));
  const server = $({
    reject: false,
    stderr: "inherit",
  })`node_modules/.bin/workerd serve --verbose config.capnp`;
  onTestFinished(() => void server.kill());

  const fetchReport = async (route: string) => (await fetch(`http://127.0.0.1:${port}${route}`)).json();
  const { status } = await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/core`), 15_000);
  expect(status).toBe(200);
  expect(await fetchReport("/core")).toMatchObject(EXPECTED_REPORT);
  expect(await fetchReport("/client")).toMatchObject(EXPECTED_REPORT);
  for (const route of ["/module-guard", "/module-guard", "/cached-client", "/cached-client"]) {
    expect(await fetchReport(route), route).toEqual(EXPECTED_CALLS);
  }
});
