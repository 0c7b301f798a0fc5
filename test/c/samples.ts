import { readFileSync } from "node:fs";
import { parseTier } from "../../src/corpus/store/tier.js";
import { readTierFiles } from "../../src/corpus/store/tier-files.js";
import { decompileEval } from "../outside.js";

/** In the form that Ghidra prints, written for these tests. */
export const SUM = `int FUN_00101129(long param_1,int param_2)

{
  int local_10;
  int local_c;
  
  local_10 = 0;
  for (local_c = 0; local_c < param_2; local_c = local_c + 1) {
    local_10 = local_10 + *(int *)(param_1 + (long)local_c * 4);
  }
  return local_10;
}`;

export const publicRows = (file = "decompile-eval-executable-gcc-ghidra.json") =>
  JSON.parse(readFileSync(decompileEval(file), "utf8"));

/** Every committed decompilation at these levels. */
export const corpusCases = (levels = ["O0", "O3"]) =>
  ["T1", "T3"]
    .flatMap((tier) => parseTier(tier, readTierFiles(".", tier), levels))
    .flatMap((item) => levels.map((level) => ({ item, level, ...item.levels[level] })));
