import { expect, test } from "@playwright/test";
import { button } from "./pad-page.js";

test.use({ locale: "zh-CN" });

test("the controls follow the browser's language until it is switched, and replies stay as they are", async ({ page }) => {
  await page.goto("./");
  await button(page, "再次调用").click();
  await expect(page.getByRole("region", { name: "回复" }).locator("pre")).toHaveText('1) "allowed"\n2) (integer) 1');
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");

  await button(page, "English").click();
  await expect(page.getByRole("region", { name: "Reply" })).toContainText("(integer) 1");
  await page.reload();
  await expect(button(page, "Call again")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});
