import { describe, expect, it } from "vitest";
import { parseTier } from "../../../src/corpus/store/tier.js";
import { readTierFiles } from "../../../src/corpus/store/tier-files.js";
import { memfloor, scratch } from "../../memfloor.js";
import { withoutSandbox } from "../../sandbox/without-sandbox.js";
import { smallStudy } from "../../small-study.js";
import { study, TALLY, write } from "../study.js";

/** An empty cache has no Ghidra. */
const build = (cwd) =>
  memfloor(["corpus", "build"], { cwd, env: { MEMFLOOR_CACHE: scratch(), GHIDRA_INSTALL_DIR: "" } });
const itemsOf = (root, tier, levels) => parseTier(tier, readTierFiles(root, tier), levels);

describe.skipIf(await withoutSandbox())("the assembly of a built item", () => {
  it("names the C library's functions and none of the item's", async () => {
    const root = study({ mine: ["asm-O0"] });
    write(root, "corpus/mine/tally.c", TALLY);
    expect((await build(root)).stdout).toContain("1 built");
    const { text, dialect } = itemsOf(root, "mine", ["asm-O0"])[0].levels["asm-O0"];
    expect([dialect, text]).toEqual([
      "assembly",
      expect.stringMatching(/^<func0>:\npush +%rbp\n[\s\S]*<qsort@plt>[\s\S]*\nret\w*\n$/),
    ]);
    expect(text).not.toMatch(/tally|calls|weights|ascending|#/);
  });

  it("is added to a shipped item without Ghidra, and changes no decompiled view", async () => {
    const root = smallStudy({ tiers: { T1: { levels: ["O0", "asm-O2"] } } }, { T1: 1 });
    const before = itemsOf(root, "T1", ["O0", "Os"]);
    expect((await build(root)).stdout).toContain("1 built");
    expect(itemsOf(root, "T1", ["O0", "Os"])).toEqual(before);
    expect(itemsOf(root, "T1", ["asm-O2"])[0].levels["asm-O2"].text).toMatch(/^<func0>:\n/);
  });
});
