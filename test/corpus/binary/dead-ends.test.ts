import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { beforeAll, describe, expect, it } from "vitest";
import { findGhidra } from "../../../src/decompilers/ghidra/driver/install.js";
import { importBinary } from "../../../src/workflow/corpus/import-binary.js";
import { scratch } from "../../memfloor.js";
import { missing } from "../../outside.js";
import { study, write } from "../study.js";
import { withoutCompilers } from "./project.js";

const SOURCE = `#include <err.h>
#include <stdio.h>
int state;
_Noreturn void sibling_die(int code);
__attribute__((noipa)) _Noreturn void by_table(int code) {
  switch (code) { case 0: puts("a"); break; case 1: state = 3; break; case 2: state *= 9; break;
    case 3: putchar(1); break; case 4: state += 7; break; case 5: state ^= 99; }
  sibling_die(code);
}
void unreachable(int n) { if (n) { puts("z"); state++; __builtin_unreachable(); } }
int next(int n) { return printf("NEXT %d", n) + 1; }
int from_libc(int n) { if (n == 7) errx(1, "e"); return n + 1; }
int from_sibling(int n) { if (n == 1) sibling_die(1); state = n; if (n == 9) sibling_die(2); return n + 2; }
int from_own(int n) { if (n < 6) by_table(n); return n + 3; }
`;

describe.skipIf(withoutCompilers() || missing("Ghidra", findGhidra()))("an imported function's text", () => {
  const root = study();
  const textOf = (name) => readFileSync(join(root, `corpus/ends/decompiled/${name}.Os.c`), "utf8");
  beforeAll(async () => {
    const folder = scratch();
    const flags = ["-g", "-Os", "-fno-toplevel-reorder", "-fPIC", "-shared"];
    execaSync("gcc", [...flags, write(folder, "ends.c", SOURCE), "-o", "ends.so"], { cwd: folder });
    await importBinary(root, "ends", join(folder, "ends.so"), { source: false });
  }, 120_000);

  it("does not run on into the next function where its code just stops", () => {
    expect([textOf("unreachable").includes("NEXT"), textOf("next").includes("NEXT")]).toEqual([false, true]);
  });

  it.each(["from_libc", "from_sibling", "from_own"])("ends at a call that is declared noreturn, in %s", (name) => {
    expect(textOf(name)).toMatch(/Subroutine does not return \*\/\s+\w+\(.*\);\s+}/);
  });
});
