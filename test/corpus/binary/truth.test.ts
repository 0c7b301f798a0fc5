import { utimesSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, it } from "vitest";
import { AT } from "../../../src/binary/dwarf/codes.js";
import { textOf } from "../../../src/binary/dwarf/entries.js";
import { lineTableOf } from "../../../src/binary/dwarf/line-table.js";
import { fieldFinder, structFinder } from "../../../src/binary/dwarf/structs.js";
import { openBinary } from "../../../src/binary/open.js";
import { BuildInTier } from "../../../src/corpus/binary/build-in-tier.js";
import { chooseFunctions, functionsWithCode } from "../../../src/corpus/binary/functions.js";
import { changeBetween, mergeBuilds } from "../../../src/corpus/binary/merge.js";
import { sourceFinder } from "../../../src/corpus/binary/source.js";
import { scratch } from "../../memfloor.js";
import { study, write } from "../study.js";
import { withoutCompilers } from "./project.js";

/** Writes the files, and runs a compiler on the `.c` files among them, in this order. */
function compiled(command, files, folder = scratch()) {
  for (const [path, text] of Object.entries(files)) write(folder, path, text);
  const [compiler, ...flags] = command.split(" ");
  const units = Object.keys(files).filter((path) => path.endsWith(".c"));
  execaSync(compiler, ["-g", "-w", "-shared", "-fPIC", ...flags, ...units, "-o", "lib.so"], { cwd: folder });
  return { folder, ...opened(join(folder, "lib.so")) };
}

function opened(path) {
  const binary = openBinary(path);
  const { chosen } = chooseFunctions(binary, functionsWithCode(binary), 20_000);
  return { binary, chosen, f: chosen.find(({ name }) => name === "f") };
}

const fields = (...names) => names.map((name) => ({ name, kind: "field" }));

describe.skipIf(withoutCompilers())("a function's source", () => {
  const file = (body) => `struct pt { int xx, yy, zz; };\nint f(struct pt *p) {\n  ${body}\n}\n`;
  const BUILT = "int aa = p->xx; return aa + 11;";

  it.each(["gcc -O0", "gcc -O2", "clang-19 -gdwarf-4"])("is refused if it is not what %s compiled", (command) => {
    const { folder, binary, f } = compiled(command, { "a.c": file(BUILT) });
    const found = (text) => {
      write(folder, "a.c", text);
      return sourceFinder(binary, folder)(f, []);
    };
    expect(found(`/* moved, é */\r\n\r\n${file(BUILT).replaceAll("\n", "\r\n")}`).variables).toEqual(fields("xx"));
    for (const body of ["int bb = p->xx; return bb + 11;", "return p->zz * p->yy;", `p->yy++;\n  ${BUILT}`])
      expect(found(file(body)), body).toEqual({ isEdited: true, otherSource: expect.any(String) });
  });

  it.each([
    ["its time", "gcc", () => undefined],
    ["its MD5", "clang-19 -gdwarf-5", (folder) => folder],
  ])("is refused by %s after an edit that moves nothing, and the next release does not join", (_, command, where) => {
    const { folder, binary, f } = compiled(command, { "a.c": file(BUILT) });
    const edited = file(BUILT.replace("xx", "yy"));
    utimesSync(write(folder, "a.c", edited), new Date(), Date.now() / 1000 + 5);
    const old = { variables: fields("xx"), ...sourceFinder(binary, where(folder))(f, fields("xx")) };
    expect([old.source, old.variables, old.isEdited]).toEqual([undefined, fields("xx"), true]);
    const next = compiled(command, { "a.c": edited });
    const fresh = sourceFinder(next.binary, undefined)(next.f, []);
    expect([changeBetween(old, fresh), changeBetween(fresh, old)]).toEqual(Array(2).fill("its source differs"));
  });

  it.each(["gcc -O0", "clang-19 -O2"])("gives no field of code that %s did not compile", (command) => {
    const { binary, f } = compiled(`${command} -DNDEBUG`, {
      "a.c": `#include <assert.h>
struct node { int key, hits, dead, live, checked, passed; }; void use(int);
int (f)(struct node *n) {
#ifdef DEBUG
  n->hits++;
#else
  n->live++;
#endif
#if 0
  n->dead = 1;
#endif
  assert(n->checked); use(n->passed);
  return n->key; }`,
    });
    expect(sourceFinder(binary, undefined)(f, []).variables).toEqual(fields("key", "live", "passed"));
  });

  it("keeps the fields of statements that an optimiser inlined or merged", () => {
    const { binary, f } = compiled("clang-19 -O2", {
      "a.c": `struct s { int aa, bb, cc, dd, counts[16]; };
#define ZERO(x) ((x) = 0)
static void clear(int *slots, int n) { for (int i = 0; i < n; i++) slots[i] = i * 3; }
void f(struct s *p, int n) {
  p->aa = 0;
  ZERO(p->bb);
#ifndef SMALL
  p->cc = 0;
#endif
  p->dd = 0;
  clear(p->counts, n);
}`,
    });
    expect(sourceFinder(binary, undefined)(f, []).variables).toEqual(fields("aa", "bb", "cc", "counts", "dd"));
  });

  it.each([
    ["clang-19 -gdwarf-4 -O2", "extern int level; int never; if (0) { int ghost = 1; } return p->xx + level;"],
    ["gcc -O0", "\n#define st my_state\n  int st = p->xx; return st;"],
  ])("is taken though %s describes other locals than it declares", (command, body) => {
    const { binary, f } = compiled(command, { "a.c": file(body) });
    expect(sourceFinder(binary, undefined)(f, []).variables).toEqual(fields("xx"));
  });

  it("is taken with other line ends than its MD5 is of", () => {
    const { folder, binary, f } = compiled("clang-19 -gdwarf-5", { "a.c": file(BUILT).replaceAll("\n", "\r\n") });
    write(folder, "a.c", file(BUILT));
    expect(sourceFinder(binary, folder)(f, []).variables).toEqual(fields("xx"));
  });

  it.each(["gcc -O2 -gdwarf-4", "aarch64-linux-gnu-gcc -O1", "clang-19 -O2"])(
    "has the lines that readelf finds in a build by %s",
    (command) => {
      const { binary, f } = compiled(command, {
        "a.c": file(`${"p->xx = f(p) * 77;\n".repeat(3)}${"\n".repeat(300)}return 1;`),
      });
      const listed = execaSync("readelf", ["--debug-dump=decodedline", binary.path]).stdout;
      const theirs = [...listed.matchAll(/^\S*a\.c +(\d+) +(0x\w+)/gm)].map(([, ...row]) => row.map(Number));
      expect(theirs.length).toBeGreaterThan(4);
      expect(
        lineTableOf(f.code.unit)
          .rows()
          .map(({ line, address }) => [line, address]),
      ).toEqual(theirs);
    },
  );
});

describe.skipIf(withoutCompilers())("a function's named things", () => {
  it.each(["gcc -O2", "clang-19 -O0"])("have no local of a system macro, by %s", (command) => {
    const { f } = compiled(command, {
      "a.c": `#include <ctype.h>
#include <sys/select.h>
int f(int _fd) { fd_set _set; FD_ZERO(&_set); { int ready = select(_fd, &_set, 0, 0, 0); return toupper(ready); } }`,
    });
    expect(f.variables.map((entry) => textOf(entry, AT.name))).toEqual(["_fd", "_set", "ready"]);
  });

  it("have no struct or field of a system header, though the project's struct holds one", () => {
    const { binary, f } = compiled("gcc", {
      "a.c": `#include <stdio.h>
#include <time.h>
struct job { struct timespec base, due; };
int f(FILE *file, struct tm *when, struct job *job) { return 0; }`,
    });
    const [[, when, job], fieldsOn] = [f.variables, fieldFinder(binary.info)];
    expect(structFinder(binary.info)(f.variables)).toEqual([{ name: "job" }]);
    expect([fieldsOn(when, [0], 4), fieldsOn(job, [8], 8), fieldsOn(job, [24], 8)]).toEqual([[], [], ["due"]]);
  });

  it("have each struct once, by its typedef, however its variables are declared", () => {
    const { binary, f } = compiled("gcc", {
      "a.c": `typedef struct node_s { int key; } node, *node_p; typedef const node fixed;
int f(node *a, node_p b, struct node_s *c, fixed *d) { return 0; }`,
    });
    const structsOf = structFinder(binary.info);
    expect([f.variables, ...f.variables.slice(1).map((variable) => [variable])].map(structsOf)).toEqual(
      ["node_s", "node_p", "node_s", "fixed"].map((synonym) => [{ name: "node", synonym }]),
    );
    const build = (struct) => ({ variables: [{ ...struct, kind: "struct" }], views: new Map() });
    expect(mergeBuilds(build({ name: "node", synonym: "node_s" }), build({ name: "node_s" })).variables).toHaveLength(
      1,
    );
  });
});

describe.skipIf(withoutCompilers())("static functions of one name and one path", () => {
  const unit = (type, name) => `#define T ${type}\n#include "sum.h"\nT ${name}(T *q) { return sum(q); }`;
  const header = { "sum.h": "static __attribute__((noipa)) T sum(T *q) { return q[0] + q[1]; }" };
  const sumsOf = ({ chosen }) => chosen.filter(({ name }) => name === "sum");
  const view = (text) => ({ text, name: "FUN_00101000", sites: {} });

  it("stay apart by their units in any build, and repeat each other only by their texts", () => {
    const units = Object.entries({ "a.c": unit("int", "a"), "b.c": unit("double", "b"), "c.c": unit("int", "c") });
    const root = study();
    const [a, b, c] = sumsOf(compiled("gcc", { ...header, ...Object.fromEntries(units) }));
    const build = new BuildInTier(root, "t", "O0", "first", [a, b, c], false);
    const item = { target: "sum", file: a.file, unit: a.unit, variables: [] };
    build.store(a, { ...item, views: new Map([["O0", view("int FUN_00101000() { f(&DAT_00102000); }")]]) });
    expect(build.duplicateOf(b, view("double FUN_00101040() { f(&DAT_00102010); }"))).toBeUndefined();
    expect(build.duplicateOf(c, view("int FUN_00101080() { f(&DAT_00102020); }"))).toBe("sum-a");

    const later = sumsOf(compiled("gcc -O2 -flto", { ...header, ...Object.fromEntries(units.toReversed()) }));
    const next = new BuildInTier(root, "t", "O2", "second", later, false);
    expect(later.map((fn) => [fn.unit, next.idOf(fn), Boolean(next.itemOf(fn))])).toEqual([
      ["a.c", "sum-a", true],
      ["b.c", "sum-b", false],
      ["c.c", "sum-c", false],
    ]);
  });

  it("stay apart by what their units export, where the build has hidden their folders", () => {
    const folder = scratch();
    for (const name of ["a", "b"]) {
      write(
        folder,
        `${name}/util.c`,
        `static int sum(int n) { return n + '${name}'; }\nint ${name}_go() { return sum(1); }`,
      );
      const cwd = join(folder, name);
      execaSync("gcc", ["-g", "-c", `-fdebug-prefix-map=${cwd}=.`, "util.c"], { cwd });
    }
    const built = compiled("gcc b/util.o a/util.o", {}, folder);
    expect(sumsOf(built).map(({ file, unit }) => `${file} ${unit}`)).toEqual(["util.c a_go", "util.c b_go"]);
    expect(sourceFinder(built.binary, folder)(sumsOf(built)[1], []).source).toBeUndefined();
  });
});
