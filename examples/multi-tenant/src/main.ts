import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const directory = mkdtempSync(join(tmpdir(), "checkrein-example-"));

function runProcess(script: string): void {
  const path = fileURLToPath(new URL(script, import.meta.url));
  execFileSync(process.execPath, [path, join(directory, "checkrein.db")], { stdio: "inherit" });
}

try {
  runProcess("request.js");
  console.log("\nThe service restarts.\n");
  runProcess("review.js");
} finally {
  rmSync(directory, { recursive: true });
}
