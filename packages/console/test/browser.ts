import { type Browser, chromium } from "playwright-core";
import which from "which";

// The headless shell has no browser UI, so a page costs about half the CPU time.
const EXECUTABLE_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];
const MISSING_BROWSER_MESSAGE =
  "No browser was found. Install Chromium, or set CHECKREIN_TEST_BROWSER to its path or Chrome's.";

const executablePath =
  process.env.CHECKREIN_TEST_BROWSER ||
  EXECUTABLE_NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** For `describe.skipIf`. Without a browser, warns on standard error, or throws if CHECKREIN_NO_SKIP=1. */
export function isBrowserMissing(): boolean {
  if (executablePath) return false;
  if (process.env.CHECKREIN_NO_SKIP === "1")
    throw new Error(`${MISSING_BROWSER_MESSAGE} CHECKREIN_NO_SKIP forbids skipping.`);
  process.stderr.write(`SKIPPED: tests that need a browser. ${MISSING_BROWSER_MESSAGE}\n`);
  return true;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: executablePath ?? undefined,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
