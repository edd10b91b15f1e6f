// The download before the first result, and the move from the small first engine to the whole one.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

import { LIMIT_BYTES, VISITS, firstDownload } from "./download.js";
import { expectReplies, field, linkTo } from "./pad-page.js";
import { DIST, siteFile } from "./site-files.js";

for (const { name, address, reply } of VISITS) {
  test(`${name} gives its first result within the download limit`, async ({ page }) => {
    // Only a release build strips this section from the page's module.
    const isDev = readFileSync(`${DIST}/${siteFile("web_bg.wasm")}`).includes("\tproducers");
    test.skip(isDev, "dist/ is a dev build, which is not built for size");
    const { total, files } = await firstDownload(page, address);
    await expect(page.getByRole("region", { name: "Reply" })).toContainText(reply);
    expect(files.join()).toContain("worker_bg.wasm");
    expect(total, files.join("\n")).toBeLessThanOrEqual(LIMIT_BYTES);
  });
}

test("a link that needs the whole engine gives its replies and keyspace, and logs no error", async ({ page }) => {
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const script = `#!lua name=places
redis.register_function('count', function() return redis.call('XLEN', 'log') end)`;
  const commands = ["INCR n", "XADD log 1-1 at Rome", "GEOADD map 12.5 41.9 Rome", "GET n"];
  const steps = [...commands.map((command) => ({ command })), { call: { function: "count" } }];
  await page.goto(linkTo({ script, steps }));
  await expectReplies(page, ["(integer) 1", '"1-1"', "(integer) 1", '"1"', "(integer) 1"]);
  const keys = page.getByRole("region", { name: "Keyspace" }).getByRole("group", { name: "Keys" });
  await expect(keys.getByRole("listitem")).toHaveText([/^logstream/, /^map/, /^nstring/]);
  expect(errors).toEqual([]);
});

test("a query at which the first engine traps is answered by the whole one", async ({ page, context }) => {
  const trap = `addEventListener("message", (event) => {
    if (!event.data.Query) return;
    event.stopImmediatePropagation();
    throw new WebAssembly.RuntimeError("unreachable");
  });`;
  await context.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: trap + (await response.text()) });
  });
  await page.goto(linkTo({ script: "", steps: [{ command: "SET greeting hello" }] }));
  await expect(page.getByRole("region", { name: "Keyspace" })).toContainText("greeting");
});

test("once the whole engine has loaded, it takes over at an edit", async ({ page }) => {
  await page.goto(linkTo({ script: "return 0", steps: [{ call: {} }] }));
  await expectReplies(page, ["(integer) 0"]);
  let edits = 0;
  await expect(async () => {
    await field(page, "Script").fill(`return ${String(++edits)}`);
    await expectReplies(page, [`(integer) ${String(edits)}`]);
    expect(page.workers().filter((worker) => worker.url().endsWith("/worker.js"))).toEqual([]);
  }).toPass({ timeout: 30_000 });
});
