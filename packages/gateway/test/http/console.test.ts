import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createFixture, createRefund, createTempDirectory, sendRequest } from "../fixture.ts";

test("the console's files are served with a strict CSP, and its routes return index.html", async () => {
  const directory = await createTempDirectory();
  const consoleDir = join(directory, "console");
  await mkdir(join(consoleDir, "assets"), { recursive: true });
  await writeFile(join(consoleDir, "index.html"), "<p>console</p>");
  await writeFile(join(consoleDir, "assets/app.js"), "app();");
  await writeFile(join(directory, "outside.txt"), "outside");
  const { url, preCheck, localAdmin } = await createFixture({ consoleDir });
  const { id } = (await preCheck(createRefund(200))).approval;

  for (const path of ["/", "/sign-in", `/approvals/${id}`, "/events?user=a.b", "/agents/v1.2"]) {
    const { status, text, headers } = await sendRequest(url, `GET ${path}`);
    expect([status, text], path).toEqual([200, "<p>console</p>"]);
    expect(headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  }
  expect((await localAdmin.approval(id))?.status).toBe("pending");
  expect((await sendRequest(url, "GET /assets/app.js")).text).toBe("app();");
  for (const route of ["GET /v1/nothing", "GET /assets/old.js", "GET /favicon.ico", "POST /events"]) {
    expect((await sendRequest(url, route)).body.error.code, route).toBe("not_found");
  }
  expect((await sendRequest(url, "GET /../outside.txt")).text).not.toBe("outside");
  expect((await sendRequest(url, "GET /%zz")).status).toBe(400);
  expect((await sendRequest(url, "GET /", { host: "other.test" })).status).toBe(403);
});
