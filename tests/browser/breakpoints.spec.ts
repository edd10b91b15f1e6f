// Breakpoints: setting them, and how they follow the script.
import { type Page, expect, test } from "@playwright/test";
import { button, expectPausedAt, field, lineNumber, linkTo } from "./pad-page.js";

const script = `local total = 0
-- Adds up five numbers.

for i = 1, 5 do
  total = total + i
end
return total`;

async function open(page: Page, breakpoints: object[] = []): Promise<void> {
  await page.goto(linkTo({ script, steps: [{ call: {} }], breakpoints }));
}

async function expectBreakpoints(page: Page, lines: number[]): Promise<void> {
  await expect(page.locator(".cm-breakpoint")).toHaveText(lines.map(String));
}

async function putCursor(page: Page, line: number): Promise<void> {
  await field(page, "Script").press("Control+Home");
  for (let at = 1; at < line; at++) await page.keyboard.press("ArrowDown");
}

test("a click or a key sets and removes a breakpoint, on a line with code", async ({ page }) => {
  await open(page);
  await lineNumber(page, 2).click();
  await expectBreakpoints(page, [4]);
  await putCursor(page, 7);
  await page.keyboard.press("F9");
  await expectBreakpoints(page, [4, 7]);
  await page.keyboard.press("Control+b");
  await lineNumber(page, 4).click();
  await expectBreakpoints(page, []);
});

test("a breakpoint follows its line, goes with it, and returns on undo", async ({ page }) => {
  await open(page, [{ line: 5 }]);
  await putCursor(page, 5);
  await page.keyboard.press("Enter");
  await expectBreakpoints(page, [6]);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Alt+ArrowDown");
  await expectBreakpoints(page, [5]);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Control+Shift+K");
  await expectBreakpoints(page, []);
  await page.keyboard.press("Control+z");
  await expectBreakpoints(page, [5]);
  await page.reload();
  await expectBreakpoints(page, [5]);
});

test("each script has its own breakpoints, also once renamed", async ({ page }) => {
  const breakpoints = [{ line: 1 }, { script: "other", line: 5 }];
  await page.goto(linkTo({ script, scripts: { other: script }, steps: [{ call: { script: "other" } }], breakpoints }));
  await button(page, "Rename script").click();
  await field(page, "Script name").fill("sum");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("tab", { name: "sum" })).toBeVisible();
  await expectBreakpoints(page, [5]);
  await page.getByRole("tab", { name: "main" }).click();
  await expectBreakpoints(page, [1]);
});

test("a condition is edited by keyboard, and travels in the link", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page);
  await putCursor(page, 5);
  await page.keyboard.press("Shift+F9");
  await field(page, "Stop at line 5 if:").fill("i == 4");
  await page.keyboard.press("Enter");
  await expect(field(page, "Script")).toBeFocused();
  await button(page, "Share").click();
  const other = await context.newPage();
  await other.goto(await page.getByRole("dialog").getByRole("textbox").inputValue());
  await button(other, "if i == 4").click();
  await expect(field(other, "Stop at line 5 if:")).toHaveValue("i == 4");
});

test("the debugger stops where the condition holds, and stays when breakpoints change", async ({ page }) => {
  await open(page, [{ line: 5, condition: "i == 4" }]);
  await button(page, "Debug").click();
  await expectPausedAt(page, 5);
  await lineNumber(page, 5).click();
  await lineNumber(page, 7).click();
  await expect(page.locator("[data-value='total = 6']")).toBeVisible();
  await page.keyboard.press("F5");
  await expectPausedAt(page, 7);
});

test("the debugger moves a breakpoint to the next line with code", async ({ page }) => {
  await open(page, [{ line: 6 }]);
  await button(page, "Debug").click();
  await expectPausedAt(page, 7);
  await expectBreakpoints(page, [7]);
});
