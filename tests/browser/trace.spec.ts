import { type Locator, type Page, expect, test } from "@playwright/test";
import { linkTo } from "./pad-page.js";

function pane(page: Page): Locator {
  return page.getByRole("region", { name: "Log and commands" });
}

const script = `redis.log(redis.LOG_DEBUG, 'starting')
redis.call('SET', 'a key', '<b>雪</b>')
redis.pcall('INCR', 'a key')
redis.log(redis.LOG_WARNING, '<i>done</i>', 2)
return 1`;

test("the log shows levels and lines, and hides those below the chosen level", async ({ page }) => {
  await page.goto(linkTo({ script, steps: [{ call: {} }] }));
  const lines = pane(page).getByRole("listitem");
  await expect(lines).toHaveText(["line 1debugstarting", "line 4warning<i>done</i> 2"]);
  await pane(page).getByRole("combobox", { name: "Log level" }).selectOption("notice");
  await expect(lines).toHaveText(["line 4warning<i>done</i> 2"]);
  await expect(pane(page)).toContainText("Hidden: 1 line below notice.");
  await page.reload();
  await expect(lines).toHaveText(["line 4warning<i>done</i> 2"]);
});

test("commands are listed with their replies, and a click goes to the line", async ({ page }) => {
  await page.goto(linkTo({ script: "return 0", scripts: { other: script }, steps: [{ call: { script: "other" } }] }));
  await page.getByRole("tab", { name: "main" }).click();
  await pane(page).getByRole("tab", { name: "Commands (2)" }).click();
  await expect(pane(page).getByRole("listitem")).toHaveText([
    'line 2SET "a key" <b>雪</b>OK',
    'line 3INCR "a key"(error) ERR value is not an integer or out of range',
  ]);
  await pane(page).getByRole("button", { name: "INCR" }).click();
  await expect(page.locator(".cm-activeLine")).toHaveText("redis.pcall('INCR', 'a key')");
});

test("a repeated call's entries name their round", async ({ page }) => {
  await page.goto(linkTo({ script: "redis.log(2, 'hi')", steps: [{ call: { repeat: 2 } }] }));
  await expect(pane(page).getByRole("listitem")).toHaveText([/hiround 1$/, /hiround 2$/]);
});

test("a flood keeps its first lines and counts the rest", async ({ page }) => {
  await page.goto(linkTo({ script: "for i = 1, 12000 do redis.log(2, 'n' .. i) end", steps: [{ call: {} }] }));
  await expect(pane(page)).toContainText("A step keeps its first 10,000 lines. Left out: 2,000 lines.");
  await pane(page).getByRole("group", { name: "Log lines" }).press("End");
  await expect(pane(page).getByText("n10000")).toBeInViewport();
  await expect(pane(page).getByRole("listitem")).toHaveCount(128);
});

test("a halted call keeps what it logged", async ({ page }) => {
  await page.goto(linkTo({ script: "redis.log(2, 'spinning') while true do end", steps: [{ call: {} }] }));
  await expect(pane(page).getByRole("listitem")).toHaveText(["line 1noticespinning"]);
});

test("empty lists say how to fill them", async ({ page }) => {
  await page.goto(linkTo({ script: "return 1", steps: [{ call: {} }] }));
  await expect(pane(page)).toContainText("This step logged nothing");
  await pane(page).getByRole("tab", { name: "Commands" }).click();
  await expect(pane(page)).toContainText("This step made no redis.call");
});
