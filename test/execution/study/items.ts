import { silent } from "../../../src/base/progress.js";
import { GCC_LEVELS } from "../../../src/base/vocabulary.js";
import { describeItem } from "../../../src/corpus/source/describe.js";
import { parseTier } from "../../../src/corpus/store/tier.js";
import { readTierFiles } from "../../../src/corpus/store/tier-files.js";

export const OPTIONS = { sandbox: true, cwd: process.cwd(), progress: silent, seed: 0 };

export const differential = (inputs) => ({
  kind: "differential" as const,
  inputs,
  epsilon: 0.01,
  min_applicability: 0.8,
  min_informative: 0.2,
  max_ceiling: 0.6,
});

/** A tier of the shipped corpus. */
export const tier = (name) => parseTier(name, readTierFiles(".", name), GCC_LEVELS);

export const rawArm = (items) =>
  items.flatMap((item) => GCC_LEVELS.map((level) => ({ item, level, text: item.levels[level].text })));

/** An item whose function is `f`, and whose self-test passes when `check` holds. */
export function itemOf(code, check = "1", levels = {}) {
  const headers = ["stdbool", "stdio", "stdlib", "string"].map((name) => `#include <${name}.h>\n`).join("");
  const source = `${headers}${code}\nint main(void) { int ok = ${check}; puts(ok ? "PASS" : "FAIL"); return !ok; }\n`;
  const { target, variables, difficulty } = describeItem(source, "f", "f.c");
  return { tier: "T", id: "f", source, target, variables, difficulty, levels };
}

export const candidatesOf = (item, ...texts) => texts.map((text) => ({ item, level: "O2" as const, text }));
