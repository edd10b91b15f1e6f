import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { test as base } from "@playwright/test";
import { Redis } from "ioredis";

export { expect } from "@playwright/test";

/** Gives each test an `evalpad serve` of its own, and an ioredis client of it. */
export const test = base.extend<{ address: { host: string; port: number }; protocol: 2 | 3; redis: Redis }>({
  protocol: [2, { option: true }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  address: async ({}, use) => {
    const { EVALPAD } = process.env;
    if (!EVALPAD) throw new Error("Run `cargo xtask clients`, which builds evalpad for these tests.");
    const server = spawn(EVALPAD, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
    const [greeting] = (await once(createInterface(server.stdout), "line")) as [string];
    await use({ host: "127.0.0.1", port: Number(greeting.split(":").at(-1)) });
    server.kill();
  },
  redis: async ({ address, protocol }, use) => {
    const redis = new Redis({ ...address, protocol });
    await use(redis);
    redis.disconnect();
  },
});
