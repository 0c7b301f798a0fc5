import { existsSync } from "node:fs";
import { resolve } from "node:path";

/**
 * For `describe.skipIf(missing("Ghidra", found))`. A user is told what was skipped; in CI nothing may be.
 */
export function missing(what, found) {
  if (found) return false;
  if (process.env.CI) throw new Error(`${what} is missing, and CI skips nothing.`);
  process.stderr.write(`Skipping the tests that need ${what}: it is missing.\n`);
  return true;
}

/** LLM4Decompile's public test sets, which this repository does not hold. */
export const decompileEval = (file) =>
  resolve(process.env.MEMFLOOR_DECOMPILE_EVAL ?? "../shared/data/decompile-eval", file);

/** For `describe.skipIf(withoutDecompileEval())`. CI may skip these tests only if it was given no outside data at all. */
export function withoutDecompileEval() {
  if (existsSync(decompileEval("."))) return false;
  const expected = process.env.MEMFLOOR_DECOMPILE_EVAL !== undefined || existsSync("../shared");
  if (expected) return missing(`decompile-eval (${decompileEval(".")})`, false);
  process.stderr.write("Skipping the tests on decompile-eval: set MEMFLOOR_DECOMPILE_EVAL to its folder.\n");
  return true;
}
