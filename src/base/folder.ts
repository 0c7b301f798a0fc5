import { existsSync, readdirSync, readFileSync } from "node:fs";

/** The sorted names in a folder, without hidden ones. A folder that does not exist has none. */
export function namesIn(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith("."))
        .sort()
    : [];
}

export function readIfPresent(path: string): Buffer | undefined {
  return existsSync(path) ? readFileSync(path) : undefined;
}
