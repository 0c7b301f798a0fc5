import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parseTier } from "../../src/corpus/store/tier.js";
import { readTierFiles } from "../../src/corpus/store/tier-files.js";
import { findGhidra } from "../../src/decompilers/ghidra/driver/install.js";
import { importBinary } from "../../src/workflow/corpus/import-binary.js";
import { COMPILERS, MARKS, project, withoutCompilers } from "../corpus/binary/project.js";
import { write } from "../corpus/study.js";
import { memfloor, scratch } from "../memfloor.js";
import { missing } from "../outside.js";
import { editPlan, smallStudy } from "../small-study.js";

const LEVELS = Object.keys(COMPILERS);
const OWN_NAMES = /queue|scaled|marked|plugin|length|twice|marks\.c/;

describe.skipIf(withoutCompilers() || missing("Ghidra", findGhidra()))("importing a library", () => {
  const { folder, marker, run, build } = project();
  const root = smallStudy({}, { T1: 3 });
  const itemsAt = (levels, tier = "lib") =>
    Object.fromEntries(parseTier(tier, readTierFiles(root, tier), levels).map((item) => [item.id, item]));
  const reports = {};
  beforeAll(async () => {
    for (const level of LEVELS)
      reports[level] = await importBinary(root, "lib", build(`${level}.so`, level, "-g -O0"), { level });
  }, 600_000);

  it.each(LEVELS)(
    "makes the same items of the build by %s, says why it left out the rest, and runs nothing",
    (level) => {
      const { added, leftOut } = reports[level];
      expect(added.toSorted()).toEqual(["marked", "queue_fill", "queue_push", "scaled-marks", "scaled-queue", "twice"]);
      expect(leftOut.map((each) => `${each.function} ${each.reason}`).sort()).toEqual([
        "doubled duplicate",
        "on_load no-variable",
      ]);
      expect(existsSync(marker)).toBe(false);
    },
  );

  it.each(LEVELS)(
    "ties each stack slot to the variable whose number it holds, and a stack argument too, for %s",
    (level) => {
      const { variables, levels } = itemsAt(LEVELS).marked;
      const { text, sites } = levels[level];
      const nameAt = (pattern) => variables[sites[new RegExp(pattern).exec(text)?.[1]]]?.name;
      expect(
        Object.values(MARKS).map((mark) => nameAt(`(local_\\w+)(?:\\[0\\])? = ${mark};`)),
        text,
      ).toEqual(Object.keys(MARKS));
      expect(nameAt("(\\w+) \\* 0x55"), text).toBe("last");
    },
  );

  it.each(LEVELS)("lets no name of the project's into a text of %s, and keeps the C library's", (level) => {
    const texts = Object.values(itemsAt(LEVELS))
      .map(({ levels }) => levels[level].text)
      .join("");
    expect(texts).not.toMatch(OWN_NAMES);
    expect(texts).toContain("__assert_fail");
    expect(texts).toContain("out of room");
  });

  it("gives a function's callees under the names that its text has for them, and its assembly", () => {
    const { queue_fill: caller, queue_push: callee } = itemsAt(["gcc", "asm-gcc"]);
    expect(caller.levels.gcc.callees).toEqual([{ name: callee.levels.gcc.name, text: callee.levels.gcc.text }]);
    expect(caller.levels.gcc.text).toContain(`${callee.levels.gcc.name}(`);
    expect(caller.levels["asm-gcc"].text).toMatch(
      /^<func0>:\npush[\s\S]*<func0\+0x[\s\S]*<fprintf@plt>[\s\S]*\nret\w*\n$/,
    );
    expect(caller.levels["asm-gcc"].text).not.toMatch(OWN_NAMES);
  });

  it("lists the struct and the fields that a function uses", () => {
    const things = itemsAt(LEVELS).queue_push.variables.map(({ kind, name }) => `${kind} ${name}`);
    expect(things).toEqual([
      "parameter queue",
      "parameter value",
      "struct Queue",
      "field length",
      "field slots",
      "field spare",
    ]);
  });

  it("ties the locals of a function that realigns its stack", async () => {
    write(
      folder,
      "aligned.c",
      "void use(void *, void *);\nvoid f(void) { _Alignas(64) long wide = 0x11; int plain = 0x22; use(&wide, &plain); }",
    );
    run("gcc", "-g", "-shared", "-fPIC", "aligned.c", "-o", "aligned.so");
    await importBinary(root, "aligned", join(folder, "aligned.so"));
    const { variables, levels } = itemsAt(["O0"], "aligned").f;
    const set = [...levels.O0.text.matchAll(/(local_\w+)\S* = (0x\w+);/g)];
    const tied = set.map(([, local, value]) => `${variables[levels.O0.sites[local]]?.name} ${value}`);
    expect(tied.sort()).toEqual(["plain 0x22", "wide 0x11"]);
  });

  it("finds a field behind an index, and leaves out those of an inlined function", async () => {
    write(
      folder,
      "fields.c",
      `struct row { long key; long cost; long hidden; long unused; };
static void reset(struct row *row) { row->hidden = 0; }
long priced(struct row *rows, int at) { reset(rows); return rows[at].cost; }`,
    );
    run("gcc", "-g", "-O1", "-shared", "fields.c", "-o", "fields.so");
    await importBinary(root, "fields", join(folder, "fields.so"), { source: false });
    const { variables } = itemsAt(["O1"], "fields").priced;
    expect(variables.filter(({ kind }) => kind === "field").map(({ name }) => name)).toEqual(["cost"]);
  });

  it("takes only true fields from machine code, and all from the source once it is found", async () => {
    const uses = {
      "int bits(struct conn *c) { return c->mode + 1; }": [[], ["mode"]],
      "void address(struct conn *c) { keep(c->host, &c->in); }": [["host", "in"]],
      "int indexed(struct conn *c, int i) { return c->ring[i]; }": [["ring"]],
      "long twice(struct conn **c) { return (*c)->peer->in.width; }": [["in", "peer", "width"]],
      "void clear(struct conn *c) { memset(c, 0, sizeof *c); }": [[]],
      "void copy(struct box *a, struct box *b) { *a = *b; }": [[]],
      "int local(struct tm *t) { struct box b; keep(&b, t); return b.width + t->tm_sec; }": [[], ["width"]],
    };
    write(
      folder,
      "conn.c",
      `#include <string.h>
#include <time.h>
struct box { int depth, width; };
struct conn { int sock; unsigned ready:1, mode:3; char host[32]; int ring[8]; struct box in; struct conn *peer; short lo, hi; };
void keep(void *, void *);
${Object.keys(uses).join("\n")}`,
    );
    const builds = { O0: ["gcc", "-O0"], O2: ["gcc", "-O2"], arm: ["arm", "-O2"] };
    const fields = () => {
      const items = itemsAt(["O0"], "conn");
      return Object.keys(uses).map((code) =>
        items[/(\w+)\(/.exec(code)[1]].variables
          .filter(({ kind }) => kind === "field")
          .map(({ name }) => name)
          .sort(),
      );
    };
    for (const [level, [compiler, flag]] of Object.entries(builds)) {
      run(...COMPILERS[compiler], "-g", flag, "-shared", "-fPIC", "conn.c", "-o", `conn-${level}.so`);
      await importBinary(root, "conn", join(folder, `conn-${level}.so`), { level, source: false });
    }
    expect(fields()).toEqual(Object.values(uses).map(([fromCode]) => fromCode));
    await importBinary(root, "conn", join(folder, "conn-O0.so"), { level: "O0" });
    expect(fields()).toEqual(Object.values(uses).map((lists) => lists.at(-1)));
  });

  it.each(["gcc", "clang-arm"])("ends a text by %s at a call that never returns", async (compiler) => {
    write(
      folder,
      "ends.c",
      `#include <stdio.h>
#include <stdlib.h>
__attribute__((noreturn)) void elsewhere(int code);
__attribute__((noinline)) static void die(const char *why) { fputs(why, stderr); exit(2); }
int half(int even) { if (even & 1) die("odd"); return even / 2; }
int third(int whole) { if (whole % 3) elsewhere(whole); return whole / 3; }
int other(int count) { return printf("another function %d", count) + 777; }`,
    );
    run(...COMPILERS[compiler], "-g", "-O2", "-shared", "-fPIC", "ends.c", "-o", "ends.so");
    await importBinary(root, "ends", join(folder, "ends.so"), { level: compiler });
    const { half, third, other } = itemsAt([compiler], "ends");
    expect(half.levels[compiler].text).toContain("does not return");
    expect(half.levels[compiler].text + third.levels[compiler].text).not.toContain("printf");
    expect(other.levels[compiler].text).toContain("printf");
  });

  it("needs no Ghidra for what is there, and refuses another build at the same level", async () => {
    const again = (file) =>
      memfloor(["corpus", "import", file, "--tier", "lib", "--level", "gcc"], {
        cwd: root,
        env: { MEMFLOOR_CACHE: scratch() },
      });
    rmSync(join(root, "corpus/lib/decompiled/twice.gcc.c"));
    const restored = await importBinary(root, "lib", join(folder, "gcc.so"), { level: "gcc" });
    expect([restored.added, restored.unchanged.length]).toEqual([["twice"], 5]);
    expect(
      (
        await memfloor(
          ["corpus", "import", join(folder, "gcc.so"), "--tier", "lib", "--level", "gcc", "--sample", "6"],
          { cwd: root, env: { MEMFLOOR_CACHE: scratch() } },
        )
      ).stdout,
    ).toContain("0 added, 6 already there");
    expect((await again(join(folder, "arm.so"))).stderr).toContain("from another binary");
  });

  it("draws a sample of an executable that is not position-independent", async () => {
    write(
      folder,
      "main.c",
      "void plugin_notify(const char *text, int *detail) { *detail += *text; }\nint main(int count) { return count > 3; }",
    );
    run(
      "gcc",
      "-w",
      "-g",
      "-O2",
      "-no-pie",
      "-Iinclude",
      '-DMARKER=""',
      "main.c",
      "src/queue.c",
      "src/marks.c",
      "-o",
      "program",
    );
    const { added, level } = await importBinary(root, "program", join(folder, "program"), { sample: 4 });
    expect([added.length, level]).toEqual([4, "O2"]);
    for (const { levels } of Object.values(itemsAt(["O2"], "program"))) {
      expect([levels.O2.name, levels.O2.sites.param_1]).toEqual([
        expect.stringMatching(/^FUN_0040/),
        expect.any(Number),
      ]);
    }
  });

  it("takes part in a study beside tested items, in everything but the execute run", async () => {
    editPlan(root, (plan) => {
      plan.tiers.lib = { levels: ["gcc", "clang-arm"] };
      plan.runs = { floor: { refiners: ["a"], tiers: ["T1", "lib"] }, tested: { kind: "execute", of: "floor" } };
    });
    for (const command of ["register", "run", "analyze", "figures", "verify"]) {
      const { exitCode, stdout, stderr } = await memfloor([command], { cwd: root });
      expect(exitCode, stdout + stderr).toBe(0);
    }
    const keys = Object.keys(JSON.parse((await memfloor(["analyze", "--json"], { cwd: root })).stdout));
    const has = (family, tier) => keys.some((key) => key.startsWith(`${family}/`) && key.includes(`/${tier}/`));
    expect([has("contrast", "lib"), has("correctness", "T1"), has("correctness", "lib")]).toEqual([true, true, false]);
  });
});
