import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A file that ships with the package, such as `assets/...` or `corpus/T1`. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL("../../", import.meta.url)), ...parts);
}

/** A place for downloads and derived files. Deleting it loses nothing but time. */
export function cachePath(...parts: string[]): string {
  const { MEMFLOOR_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(MEMFLOOR_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "memfloor"), ...parts);
}
