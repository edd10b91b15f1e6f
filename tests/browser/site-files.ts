import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

/** The hash that names a built site's folder of files. */
export function buildOf(site: string): string {
  const hash = /([0-9a-f]{16})\/main\.js/.exec(readFileSync(`${site}/index.html`, "utf8"))?.[1];
  if (!hash) throw new Error(`${site}/index.html names no build`);
  return hash;
}

/** A file's address, relative to the page. */
export function siteFile(name: string): string {
  return `${buildOf(DIST)}/${name}`;
}
