import { defineConfig } from "@playwright/test";

// Only Playwright's runner is used here: these tests open no browser.
export default defineConfig<{ protocol: 2 | 3 }>({
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  outputDir: "../../test-results/clients",
  projects: [
    { name: "RESP2", use: { protocol: 2 } },
    { name: "RESP3", use: { protocol: 3 } },
  ],
});
