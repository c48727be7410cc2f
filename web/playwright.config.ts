import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  // A search on a busy machine. How quick the page is, the benchmark says.
  timeout: 240_000,
  expect: { timeout: 120_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
  projects: [
    { name: "page", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
});
