// Finds the browsers that the tests drive. Run as a program, it fails when there is no Chromium.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import which from "which";

/** @param {(string | undefined)[]} names */
const firstThatRuns = (names) =>
  names
    .map((name) => (name && which.sync(name, { nothrow: true })) || undefined)
    .find((path) => path && spawnSync(path, ["--version"]).status === 0);

const findChromium = () =>
  firstThatRuns([
    process.env.CHROMIUM,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  ]);

export const findFirefox = () =>
  firstThatRuns([process.env.FIREFOX, "firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"]);

/** How Playwright starts Chromium. */
export const launchOptions = () => ({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(findChromium() ? 0 : 1);
