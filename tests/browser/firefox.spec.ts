// The main flow in Firefox. Playwright drives only its own build of it, so Puppeteer drives the system's.
import { expect, test } from "@playwright/test";
import { type Page, launch } from "puppeteer-core";
import { linkTo } from "./pad-page.js";

const REPLY = "[aria-label=Steps] [aria-busy=false] pre";

async function expectText(page: Page, selector: string, text: RegExp): Promise<void> {
  const read = () => page.$$eval(selector, (elements) => elements.map((element) => element.textContent).join("\n"));
  await expect.poll(read, { timeout: 45_000, message: selector }).toMatch(text);
}

async function press(page: Page, name: string): Promise<void> {
  await page.locator(`::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"])`).click();
}

async function write(page: Page, script: string): Promise<void> {
  await page.click(".cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type(script);
}

test("in Firefox a script is edited, fails, is mended, debugged and shared", async ({ baseURL }) => {
  test.slow();
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1360, height: 860 },
    timeout: 90_000,
  });
  try {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(new URL(linkTo({ script: "return 1", steps: [{ call: { keys: ["hits"] } }] }), baseURL).href);
    await expectText(page, REPLY, /^\(integer\) 1$/);
    expect(await page.$eval(".cm-scroller", (element) => getComputedStyle(element).display)).toBe("flex");

    await write(page, "return nil + 1");
    await expectText(page, REPLY, /attempt to perform arithmetic on a nil value/);

    await write(page, "redis.log(3, 'hello')\nreturn redis.call('INCRBY', KEYS[1], 42)");
    await expectText(page, REPLY, /^\(integer\) 42$/);
    await expectText(page, "[aria-label='Log and commands']", /warninghello/);
    await expectText(page, "[aria-label=Keyspace]", /hitsadded.*42/s);

    await press(page, "Debug");
    await expectText(page, ".cm-paused-number", /^1$/);
    await press(page, "Step over");
    await expectText(page, ".cm-paused-number", /^2$/);
    await press(page, "Stop debugging");

    await press(page, "Share");
    const readLink = () => page.$$eval("dialog[open] input", (inputs) => inputs[0]?.value ?? "");
    await expect.poll(readLink, { timeout: 45_000 }).toContain("#v");
    const link = await readLink();
    const other = await (await browser.createBrowserContext()).newPage();
    await other.goto(link);
    await expectText(other, REPLY, /^\(integer\) 42$/);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
