import { expect, test } from "@playwright/test";

import { button, expectReplies, field, linkTo } from "./pad-page";

test("an error is explained under Redis's own words, until it is mended", async ({ page }) => {
  const script = "redis.call('SET', KEYS[1], '<b>')\nlocal n = tonumber(ARGV[1])\nreturn n + 1";
  await page.goto(linkTo({ script, steps: [{ call: { keys: ["k"], args: ["ten"] } }] }));
  const reply = page.getByRole("region", { name: "Reply" });
  const why = reply.getByRole("note", { name: "Why it failed" });
  await expect(why).toContainText('n is nil: ARGV[1] is the string "ten"');
  await expect(reply).toContainText(/attempt to perform arithmetic on local 'n'.*n is nil/s);
  await expect(why.getByRole("listitem")).toHaveText([/^SET k "?<b>"?$/]);
  await expect(why).toBeInViewport({ ratio: 1 });

  await field(page, "ARGV[1]").fill("10");
  await expectReplies(page, ["(integer) 11"]);
  await expect(why).toHaveCount(0);
});

test("a typed EVAL's failing command and an endless recursion are explained", async ({ page }) => {
  const why = page.getByRole("note", { name: "Why it failed" });
  const command = `EVAL "redis.call('SET', 'k', 1) return redis.call('LPUSH', 'k', 2)" 0`;
  await page.goto(linkTo({ script: "", steps: [{ command }] }));
  await expect(why).toContainText("k holds a string, and LPUSH works on a list.");
  await expect(why.getByRole("definition")).toHaveText(["LPUSH k 2"]);

  await page.goto(linkTo({ script: "local function f() return 1 + f() end\nreturn f()", steps: [{ call: {} }] }));
  await expect(why).toContainText("f kept calling itself");
});

test("a run that succeeds wrongly gets a note that leads to its line", async ({ page }) => {
  const script = "local ttl = ARGV[1]\nreturn redis.call('SET', KEYS[1], 1, 'EX', ttl)\n";
  await page.goto(linkTo({ script, steps: [{ call: { keys: ["k"], args: ["60000"] } }] }));
  const notes = page.getByRole("list", { name: "Notes on this run" });
  await expect(notes).toContainText("60000 means about 17 hours from now");
  await button(notes, "line 2").click();
  await expect(page.locator(".cm-activeLine")).toContainText("redis.call");

  await field(page, "ARGV[1]").fill("60");
  await expect(notes).toHaveCount(0);
});
