import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/site.js",
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  // The global set-up serves dist/ and sets this before the test processes read the configuration.
  use: {
    baseURL: process.env.VEILWALK_TEST_URL,
    viewport: { width: 1366, height: 768 },
    launchOptions: launchOptions(),
  },
});
