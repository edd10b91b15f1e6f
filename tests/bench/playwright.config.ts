import { defineConfig } from "@playwright/test";

import browserTests from "../../playwright.config.js";

// One workload at a time, so that none slows another.
export default defineConfig(browserTests, { testDir: ".", testMatch: "*.bench.ts", workers: 1, reporter: "dot" });
