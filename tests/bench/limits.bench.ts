// How long each limit takes to answer, from opening a link, and the memory that it takes. tests/browser checks the answers.
import { constants, deflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";

import { linkTo } from "../browser/pad-page.js";
import { gaugeMemory, open } from "./page-probes.js";
import { printTable } from "./report.js";

const MIB = 1 << 20;
const calling = (script: string, call = {}) => linkTo({ script, steps: [{ call }] });
const sending = (command: string) => linkTo({ script: "", steps: [{ command }] });

function inflatingTo(bytes: number): string {
  const data = deflateSync(Buffer.alloc(bytes, " "), { strategy: constants.Z_RLE }).toString("base64url");
  return `./#v1.${String(data.length)}.${data}`;
}

const CASES: [string, () => string, string][] = [
  ["`string.rep` of 250 MiB", () => calling("return #string.rep('x', 250 * 2^20)"), String(250 * MIB)],
  ["`string.rep` of 4 GiB", () => calling("return #string.rep('ab', 2^31 - 1)"), "256 MiB"],
  ["`SETRANGE` at 255 MiB", () => sending(`SETRANGE k ${String(255 * MIB - 1)} x`), String(255 * MIB)],
  ["`SETBIT` at 512 MiB", () => sending(`SETBIT k ${String(2 ** 32 - 1)} 1`), "256 MiB"],
  ["A table that holds itself twice, returned", () => calling("local t = {} t[1] = t t[2] = t return t"), "256 MiB"],
  ["The same, to `cjson.encode`", () => calling("local t = {} t[1] = t t[2] = t return cjson.encode(t)"), "nesting"],
  ["A million log lines", () => calling("for i = 1, 1e6 do redis.log(2, 'x') end"), "990,000"],
  ["A pad of nearly 16 MiB", () => calling("return #ARGV[1]", { args: ["x".repeat(16 * MIB - 1000)] }), "16776216"],
  ["A link that inflates to 1 GiB", () => inflatingTo(1024 * MIB), "16 MiB"],
];

const rows: (string | number)[][] = [];

for (const [name, link, said] of CASES) {
  test(name, async ({ page }) => {
    const memory = await gaugeMemory(page);
    const ms = await open(page, link());
    await expect(page.locator("body")).toContainText(said);
    rows.push([name, ms, Object.values(await memory()).reduce((sum, part) => sum + part)]);
  });
}

// The page may still be starting its spare worker.
test.afterEach(({ context }) => context.unrouteAll({ behavior: "ignoreErrors" }));

test.afterAll(() => {
  printTable(["Limit", "Link to answer, ms", "Memory, MiB"], rows);
});
