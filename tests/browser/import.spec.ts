import { createHash } from "node:crypto";
import { expect, test } from "@playwright/test";
import { button, expectReplies } from "./pad-page";

test("a pasted command line is mended, given its file, and opened without its password", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  await dialog.getByRole("textbox").fill("redis-cli -a hunter2 –eval take.lua stock, 5");
  await expect(dialog.locator("mark")).toHaveText("–");
  await expect(button(dialog, "Open as a new pad")).toBeDisabled();
  await button(dialog, "Mend all").click();
  await button(dialog, "Fix").click();
  const buffer = Buffer.from("return KEYS[1] ..\r\nARGV[1]");
  await dialog.locator("input[type=file]").setInputFiles({ name: "take.lua", mimeType: "text/plain", buffer });
  await expect(dialog.getByRole("status")).toContainText("return KEYS[1]");
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ['"stock5"']);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("hunter2");
});

test("a file dropped on the editor opens the dialog, which refuses what isn't UTF-8", async ({ page }) => {
  await page.goto("./");
  const drop = async (selector: string, bytes: Buffer): Promise<void> => {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], "session.txt"));
      return transfer;
    }, Array.from(bytes));
    await page.locator(selector).first().dispatchEvent("drop", { dataTransfer });
  };
  const transcript = "127.0.0.1:6379> INCR n\n(integer) 1\n";
  await drop(".cm-content", Buffer.from(transcript, "utf16le"));
  const dialog = page.getByRole("dialog", { name: "Import" });
  await expect(dialog.getByRole("status")).toContainText("not UTF-8");
  await drop("#import-text", Buffer.from(transcript));
  await expect(dialog.getByRole("status")).toContainText("redis-cli transcript · 1 step · 1 reply check");
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ["(integer) 1"]);
});

test("a script file's byte order mark is named, and mended", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const buffer = Buffer.from("\ufefflocal a = 7\r\nreturn a\r\n");
  await dialog.locator("input[type=file]").setInputFiles({ name: "seven.lua", mimeType: "text/plain", buffer });
  await expect(dialog.getByRole("status")).toContainText("byte order mark");
  await button(dialog, "Mend all").click();
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ["(integer) 7"]);
});

test("a session that was saved as a .lua file on Windows is mended in the right places", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const buffer = Buffer.from("# 库存\r\nredis-cli -a hunter2 SET 库存 “x y”\r\nredis-cli -a hunter2 GET 库存\r\n");
  await dialog.locator("input[type=file]").setInputFiles({ name: "stock.lua", mimeType: "text/plain", buffer });
  await expect(dialog.locator("mark")).toHaveText(["“", "”"]);
  await button(dialog, "Mend all").click();
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ["OK", '"x y"']);
});

test("an ambiguous line is asked about, its blank is filled, and its lines are accounted for", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  await dialog.locator("#import-text").fill("Try this one first:\nredis-cli.exe ping\nredis-cli.exe echo %WORD%");
  await expect(button(dialog, "Open as a new pad")).toBeDisabled();
  await button(dialog, "Windows cmd").click();
  await expect(dialog.getByLabel("Read as")).toHaveValue("Windows cmd");
  await expect(dialog.getByRole("status")).toContainText("Line 3 is left out");
  await dialog.getByRole("textbox", { name: "WORD" }).pressSequentially("pear");
  await dialog.getByText("1 line has no place in a pad").click();
  await expect(dialog.getByText("Line 1 is left out: prose")).toBeVisible();
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ["PONG", '"pear"']);
});

test("an EVALSHA finds a script that is dropped with its log, and one that is pasted later", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const line = (script: string): string => `[0 a:1] "evalsha" "${createHash("sha1").update(script).digest("hex")}" "0"\n`;
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const files = [file("seven.lua", "return 7\n"), file("monitor.log", line("return 7") + line("return 8"))];
  await dialog.locator("input[type=file]").setInputFiles(files);
  await expect(dialog.getByRole("status")).toContainText("the script with this SHA1");
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ["(integer) 7", "(error) NOSCRIPT No matching script. Please use EVAL."]);
  await page.getByRole("tab", { name: /^[0-9a-f]{8}$/ }).click();
  await page.locator(".cm-content", { hasText: "Paste the script" }).fill("return 8");
  await expectReplies(page, ["(integer) 7", "(integer) 8"]);
});

test("a shell's open conditions show their guess, and can be answered", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const lines = [
    "#!/bin/bash",
    "[ -f seed ] && redis-cli SET a 1",
    'if [ "$MODE" = up ]; then redis-cli INCR a; else redis-cli DECR a; fi',
  ];
  await dialog.getByRole("textbox").fill(lines.join("\n"));
  const [seed, mode] = [dialog.getByLabel("Line 2: [ -f seed ]"), dialog.getByLabel("Line 3")];
  await expect(seed.locator("option:checked")).toHaveText("True (a guess)");
  await expect(mode.locator("option:checked")).toHaveText("Not known");
  await expect(dialog.getByRole("listitem")).toHaveText(["SET a 1"]);
  await mode.selectOption("False");
  await expect(dialog.getByRole("listitem")).toHaveText(["SET a 1", "DECR a"]);
  await seed.selectOption("False");
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ["(integer) -1"]);
});

test("bash's arrays, parameters and traps are followed", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const lines = [
    "#!/bin/bash",
    "trap 'redis-cli DEL n' EXIT",
    "names=(a-b c-d)",
    'for i in "${!names[@]}"; do redis-cli SET "${names[i]//-/:}" $(printf %03d $((i << 33 >> 30))); done',
    'for k in $(redis-cli KEYS "*"); do redis-cli GET $k; done',
  ];
  const start = ["SET a:b 000", "SET c:d 008", "KEYS *"];
  await dialog.getByRole("textbox").fill(lines.join("\n"));
  await expect(dialog.getByRole("listitem")).toHaveText([...start, "DEL n"]);
  await dialog.getByLabel("reply_line_5").fill("a:b c:d");
  await expect(dialog.getByRole("listitem")).toHaveText([...start, "GET a:b", "GET c:d", "DEL n"]);
  await dialog.getByRole("textbox").first().fill("#!/bin/bash\nredis-cli SET a 1 ${TTL:+EX $TTL}");
  await expect(dialog).toContainText("The text doesn't set");
  // The deepest words that are read must fit the stack of wasm.
  const nested = (opener: string, closer: string, depth: number) => `${opener.repeat(depth)}0${closer.repeat(depth)}`;
  const words = [nested("${u:-", "}", 28), `$((${nested("a[", "]", 60)}))`, `$((${nested("(", ")", 95)}))`];
  await dialog.getByRole("textbox").first().fill(`#!/bin/bash\na=(0)\nredis-cli DEL ${words.join(" ")}`);
  await expect(dialog.getByRole("listitem")).toHaveText(["DEL 0 0 0"]);
});

test("a script's arguments are typed into one field", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const lines = [
    "#!/bin/bash",
    'redis-cli ECHO "$1"',
    'main() { case $1 in fill) shift; for k; do redis-cli INCR "$k"; done;; esac; }',
    'main "$@"',
  ];
  await dialog.getByRole("textbox").fill(lines.join("\n"));
  await expect(dialog).toContainText("These send commands: fill.");
  await dialog.getByLabel("@", { exact: true }).pressSequentially('fill a "b c"', { delay: 30 });
  await expect(dialog.getByRole("listitem")).toHaveText(["ECHO fill", "INCR a", 'INCR "b c"']);
  await button(dialog, "Open as a new pad").click();
  await expectReplies(page, ['"fill"', "(integer) 1", "(integer) 1"]);
});

test("a pasted PowerShell script's functions and loops are followed", async ({ page }) => {
  await page.goto("./");
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import" });
  const script = "function Add-Hit($By = 1) { redis-cli INCRBY n $By }\nforeach ($i in 2..3) { Add-Hit -By $i }";
  await dialog.getByRole("textbox").fill(script);
  await expect(dialog.getByRole("listitem")).toHaveText(["INCRBY n 2", "INCRBY n 3"]);
  // The deepest blocks that are read, and deeper ones, must fit the stack of wasm.
  for (const depth of [10, 5000]) {
    await dialog.getByRole("textbox").fill(`redis-cli PING\n${"try { ".repeat(depth)}redis-cli INCR n${" } finally {}".repeat(depth)}`);
    await expect(dialog.getByRole("listitem")).toHaveText(depth === 10 ? ["PING", "INCR n"] : ["PING"]);
  }
  await dialog.getByRole("textbox").first().fill(`$n = 1\nredis-cli DBSIZE\nWrite-Host ${"@(f ".repeat(5000)}${")".repeat(5000)}`);
  await expect(dialog.getByRole("listitem")).toHaveText(["DBSIZE"]);
});
