// Trunk's last step: bundles the TypeScript and the styles into the site that it has staged.
import { build } from "esbuild";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { env } from "node:process";

const site = env.TRUNK_STAGING_DIR;
const generated = "web/ts/generated";

// wasm-bindgen's glue is an input of the bundles, and its declarations let tsc check our calls into Rust.
await rm(generated, { recursive: true, force: true });
await mkdir(generated);
for (const file of ["web.js", "web.d.ts", "worker.js", "worker.d.ts"]) {
  await rename(join(site, file), join(generated, file));
}

// Trunk leaves its marker for the page's crate behind when it injects no script.
const page = join(site, "index.html");
await writeFile(page, (await readFile(page, "utf8")).replace(/<link\s[^>]*data-trunk[^>]*>/g, ""));

await build({
  entryPoints: {
    main: "web/ts/main.ts",
    editor: "web/ts/editor.ts",
    worker: "web/ts/worker.ts",
    engine: "web/ts/engine.ts",
    "engine-worker": "web/ts/engine-worker.ts",
    styles: "static/styles/main.css",
  },
  outdir: site,
  bundle: true,
  external: ["./editor.js"],
  format: "esm",
  target: "es2022",
  minify: env.TRUNK_PROFILE === "release",
  logLevel: "warning",
});
