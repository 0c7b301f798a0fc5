import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, it } from "vitest";
import { findGhidra } from "../../../src/decompilers/ghidra/driver/install.js";
import { importBinary } from "../../../src/workflow/corpus/import-binary.js";
import { scratch } from "../../memfloor.js";
import { missing } from "../../outside.js";
import { study, write } from "../study.js";
import { withoutCompilers } from "./project.js";

const SOURCE = `#include <stdio.h>
void tail(int n) { if (n) puts("one"); }
int plain(int n) { puts("two"); return n + 1; }
int onward(int n) { return plain(n * 3); }
`;

it.skipIf(withoutCompilers() || missing("Ghidra", findGhidra()))(
  "a function that AArch64 code tail-calls through a protected PLT keeps its name",
  async () => {
    const [root, folder] = [study(), scratch()];
    const flags = ["-g", "-O2", "-fPIC", "-shared", "-Wl,-z,force-bti,-z,pac-plt"];
    execaSync("aarch64-linux-gnu-gcc", [...flags, write(folder, "a.c", SOURCE), "-o", "a.so"], { cwd: folder });
    await importBinary(root, "arm", join(folder, "a.so"), { source: false });
    const textOf = (name) => readFileSync(join(root, `corpus/arm/decompiled/${name}.O2.c`), "utf8");
    expect(textOf("tail")).toContain('puts("one")');
    expect(textOf("plain")).toContain('puts("two")');
    expect(textOf("onward")).toContain(/FUN_\w+\(/.exec(textOf("plain"))[0]);
  },
  120_000,
);
