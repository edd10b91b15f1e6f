// The build's last step: moves the files of dist/ into a folder named by their hash, and tells the three that stay
// outside about it. An address then always means the same bytes, so no cache can mix two builds.
import { createHash } from "node:crypto";
import { mkdir, readFile, readdir, rename, stat, writeFile } from "node:fs/promises";
import { join, sep } from "node:path";

const site = "dist";
const entries = ["index.html", "engine.js", "service-worker.js"];
const sha256 = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);

const integrities = {};
for (const path of (await readdir(site, { recursive: true })).sort()) {
  if ((await stat(join(site, path))).isDirectory()) continue;
  integrities[path.replaceAll(sep, "/")] = `sha256-${sha256(await readFile(join(site, path)), "base64")}`;
}
const build = sha256(JSON.stringify(integrities), "hex").slice(0, 16);

const moving = (await readdir(site)).filter((name) => !entries.includes(name));
await mkdir(join(site, build));
for (const name of moving) await rename(join(site, name), join(site, build, name));

const files = JSON.stringify(Object.entries(integrities).filter(([path]) => !entries.includes(path)));
for (const name of entries) {
  const text = await readFile(join(site, name), "utf8");
  if (!text.includes("__BUILD__")) throw new Error(`${name} has no __BUILD__ to fill in`);
  await writeFile(join(site, name), text.replaceAll("__BUILD__", build).replaceAll("__FILES__", () => files));
}
