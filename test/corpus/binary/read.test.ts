import { cpSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { InputError } from "../../../src/base/errors.js";
import { optimisationOf } from "../../../src/binary/dwarf/functions.js";
import { fieldFinder, structFinder } from "../../../src/binary/dwarf/structs.js";
import { readDebugVariables } from "../../../src/binary/dwarf/variables.js";
import { readElfFile, sectionNamed } from "../../../src/binary/elf-file.js";
import { openBinary, readingDamaged } from "../../../src/binary/open.js";
import { strippedCopy } from "../../../src/binary/strip.js";
import { chooseFunctions, functionsWithCode } from "../../../src/corpus/binary/functions.js";
import { hideNames, projectNamesOf } from "../../../src/corpus/binary/hide-names.js";
import { assignIds } from "../../../src/corpus/binary/ids.js";
import { changeBetween, mergeBuilds } from "../../../src/corpus/binary/merge.js";
import { sourceFinder } from "../../../src/corpus/binary/source.js";
import { memfloor, scratch } from "../../memfloor.js";
import { study, write } from "../study.js";
import { project, withoutCompilers } from "./project.js";

function functionsOf(path, debug) {
  const binary = openBinary(path, debug);
  const { chosen } = chooseFunctions(binary, functionsWithCode(binary), 20_000);
  const named = (wanted) => chosen.find(({ name }) => name === wanted);
  return { binary, chosen, named, variables: (name) => readDebugVariables(named(name), binary.machine) };
}

describe.skipIf(withoutCompilers())("a binary", () => {
  const { folder, run, build } = project();
  let plain;
  beforeAll(() => {
    plain = build("plain.so", "gcc", "-g -O0");
  });

  it.each([
    ["gcc", "-gdwarf-4 -O2 -gz", "O2"],
    ["gcc", "-gdwarf-5 -Os -flto -gz=zlib-gnu", "Os"],
    ["gcc", "-g -gdwarf64", "O0"],
    ["clang", "-gdwarf-4 -O0", "O0"],
    ["clang", "-gdwarf-5 -O2 -ffunction-sections -Wl,--compress-debug-sections=zstd", "optimised"],
    ["arm", "-g -O20", "O3"],
    ["clang-arm", "-g -O3 -grecord-command-line", "O3"],
  ])(
    "from %s %s gives each function's variables, file, structs and fields, and the level %s",
    (compiler, flags, level) => {
      const { binary, named, variables } = functionsOf(build("each.so", compiler, flags));
      expect(variables("queue_fill").map(({ name }) => name)).toEqual(["queue", "count", "total", "index"]);
      expect([named("queue_fill").path, optimisationOf(named("queue_fill"))]).toEqual([
        join(folder, "src/queue.c"),
        level,
      ]);
      const [queue] = named("queue_push").variables;
      const structsOf = structFinder(binary.info);
      expect([structsOf([queue]), fieldFinder(binary.info)(queue, [16, 8], 8)]).toEqual([
        [{ name: "Queue", synonym: "queue_s" }],
        ["spare", "slots"],
      ]);
      expect(structsOf(named("queue_fill").variables)).toEqual([{ name: "Queue", synonym: "QueueHandle" }]);
      const arrives = variables("marked").flatMap(({ arrives }) =>
        arrives.map(({ register, stack }) => register ?? stack),
      );
      expect(arrives.join(" ")).toBe(
        /arm/.test(compiler) ? "x0 v0 x1 x2 x3 x4 x5 x6 x7 0" : "RDI XMM0 RSI RDX RCX R8 R9 8 16 24",
      );
      // An optimised function has location lists, whose first range begins with the function.
      const [{ place, from }] = variables("queue_fill")[1].locations.concat({});
      if (level !== "O0")
        expect([place.register, from]).toEqual([/arm/.test(compiler) ? "x1" : "RSI", named("queue_fill").address]);
    },
  );

  it("finds its debug file, and the one that dwz shares, in an unpacked package", () => {
    const root = scratch();
    const [library, other] = [build("a.so", "gcc", "-g -O1"), build("b.so", "gcc", "-g -O2")];
    const shared = "/usr/lib/debug/.dwz/queue.debug";
    mkdirSync(join(root, "usr/lib/debug/.dwz"), { recursive: true });
    run("dwz", "-m", join(root, shared), "-M", shared, library, other);
    const [, head, tail] = /Build ID: (..)(\w+)/.exec(run("readelf", "-n", library).stdout);
    run(
      "objcopy",
      "--only-keep-debug",
      "--compress-debug-sections",
      library,
      write(root, `usr/lib/debug/.build-id/${head}/${tail}.debug`, ""),
    );
    run("strip", library, "-o", join(root, "usr/lib/a.so"));
    expect(
      functionsOf(join(root, "usr/lib/a.so"))
        .variables("queue_push")
        .map(({ name }) => name),
    ).toEqual(["queue", "value"]);
    rmSync(join(root, shared));
    expect(() => openBinary(join(root, "usr/lib/a.so"))).toThrow(/queue\.debug, which is missing/);
  });

  it("finds its debug file in an unpacked package that is laid out by path", () => {
    const root = scratch();
    const [library, debug] = ["lib/usr/lib/a.so", "dbg/usr/lib/debug/usr/lib/a.so"].map((path) =>
      write(root, path, ""),
    );
    run("objcopy", "--only-keep-debug", plain, debug);
    run("objcopy", "--strip-all", `--add-gnu-debuglink=${debug}`, plain, library);
    for (const given of ["dbg", "dbg/usr/lib/debug"])
      expect(openBinary(library, join(root, given)).debugFile.path).toBe(debug);
  });

  it("says what is wrong with a --debug that is a package, or the folder of another", () => {
    run("strip", plain, "-o", "stripped.so");
    const opening = (debug) => () => openBinary(join(folder, "stripped.so"), debug);
    const [, id] = /Build ID: (\w+)/.exec(run("readelf", "-n", plain).stdout);
    expect(opening(write(folder, "a.deb", "!<arch>\ndebian-binary"))).toThrow(/a\.deb is not an ELF file.*dpkg -x/);
    expect(opening(join(folder, "src"))).toThrow(new RegExp(`src holds no debug file .* build id is ${id}`));
  });

  it.each(["", " -Wl,--build-id=none"])("refuses the debug file of another build%s, and takes its own", (flag) => {
    for (const level of ["O1", "O2"]) {
      run("objcopy", "--only-keep-debug", build(`${level}.so`, "gcc", `-g -${level}${flag}`), `${level}.debug`);
      run("strip", `${level}.so`);
    }
    expect(() => openBinary(join(folder, "O1.so"), join(folder, "O2.debug"))).toThrow("belongs to another build");
    expect(functionsOf(join(folder, "O1.so"), join(folder, "O1.debug")).named("marked")).toBeDefined();
  });

  it.each([
    ["is truncated", () => write(folder, "cut.so", readFileSync(plain).subarray(0, 9000))],
    ["has no debug information", () => build("bare.so", "gcc", "-O2")],
    ["names no variable", () => build("lines.so", "gcc", "-g1")],
    ["without -gsplit-dwarf", () => build("split.so", "gcc", "-g -gsplit-dwarf")],
    ["None of its functions is C", () => build("cpp.so", "gcc", "-g -fpermissive -x c++")],
    ["is an object file", () => run("gcc", "-g", "-c", "-Iinclude", "src/marks.c") && join(folder, "marks.o")],
    ["is a debug file", () => run("objcopy", "--only-keep-debug", plain, "only.debug") && join(folder, "only.debug")],
    ["is not an ELF file", () => write(folder, "queue.dll", "MZ\x90\0")],
  ])("is refused, before Ghidra is needed, with: %s", async (cause, make) => {
    const { exitCode, stderr } = await memfloor(["corpus", "import", make()], {
      cwd: study(),
      env: { MEMFLOOR_CACHE: scratch() },
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  it("is read or refused with a message, whichever bytes of its debug information are changed", () => {
    const bytes = readFileSync(plain);
    const { start } = sectionNamed(readElfFile(bytes), ".debug_info");
    const changes = fc.array(fc.tuple(fc.integer({ min: start, max: bytes.length - 1 }), fc.nat(255)), {
      minLength: 1,
      maxLength: 20,
    });
    const survives = (edits) => {
      const changed = Buffer.from(bytes);
      for (const [at, value] of edits) changed[at] = value;
      try {
        const binary = openBinary(write(folder, "changed.so", changed));
        return Boolean(readingDamaged("it", () => chooseFunctions(binary, functionsWithCode(binary), 20_000)));
      } catch (error) {
        return error instanceof InputError;
      }
    };
    fc.assert(fc.property(changes, survives), { seed: 1, numRuns: 150 });
  });

  it("loses the names that it defines, and keeps those that it imports, in the copy that Ghidra sees", () => {
    const { bytes, elf } = openBinary(plain);
    const listed = run(
      "readelf",
      "--wide",
      "--syms",
      "--debug-dump=info",
      write(folder, "copy.so", strippedCopy(bytes, elf)),
    ).stdout;
    expect(listed).toContain("fprintf");
    expect(listed).not.toMatch(/queue|scaled|marked/);
  });

  it("has the project's names taken out of imports, labels, assertions and other strings", () => {
    const text = `void FUN_00101000(void) {
  plugin_notify(s_queue_push:_full_00102000, PTR_plugin_notify_00104000, thunk_FUN_00101200);
  __assert_fail("0", "src/queue.c", 7, "queue_push");
  check("total >= 0"); puts("%squeue_limit\\nscaled is a word"); }`;
    expect(hideNames(text, projectNamesOf(openBinary(plain)), ["total"])).toBe(`void FUN_00101000(void) {
  FUN_f0000000(DAT_00102000, PTR_DAT_00104000, FUN_00101200);
  __assert_fail("...", "...", 7, "...");
  check("..."); puts("%s...\\n... is a word"); }`);
  });

  it.each([
    ['__assert_fail("0", "a.c", 4, "int f(struct row *)");', '__assert_fail("...", "...", 4, "...");'],
    [
      'p = "!\\"got RED\\""; q = (char *)p; r = "kept"; __assert_fail(q, s, 4, t);',
      'p = "..."; q = (char *)p; r = "kept"; __assert_fail(q, s, 4, t);',
    ],
    ['die("Queue *queue_push(Queue *, long)", "in queue_push()");', 'die("...", "in ...()");'],
    ['fopen(p, (char *)L"wqueue_push is unscaled");', 'fopen(p, (char *)L"... is unscaled");'],
  ])("has no name left in %s", (text, hidden) => {
    expect(hideNames(text, projectNamesOf(openBinary(plain)), [])).toBe(hidden);
  });

  it("keeps apart the static functions of two files of one name, though a build inlined one, and leaves out main", () => {
    write(folder, "a/util.c", "static int helper(int n) { return n * 77; }\nint main(int n) { return helper(n); }");
    write(
      folder,
      "b/util.c",
      "static __attribute__((noipa)) int helper(int n) { return n - 9; }\nint other(int n) { return helper(n); }",
    );
    const [O0, O2] = ["-O0", "-O2"].map((level) => {
      run("gcc", "-g", level, "a/util.c", "b/util.c", "-o", "two");
      return functionsOf(join(folder, "two")).chosen;
    });
    const idsOf = (functions, earlier) => {
      const held = [...assignIds(earlier, new Map())].map(([{ name, file }, id]) => [id, { target: name, file }]);
      return [...assignIds(functions, new Map(held))].map(([{ file }, id]) => `${file} ${id}`).sort();
    };
    expect(idsOf(O2, O0)).toEqual(["b/util.c helper-b_util", "util.c other"]);
    expect(idsOf(O0, O2)).toEqual(["a/util.c helper-a_util", "b/util.c helper", "util.c other"]);
  });

  it("names two static functions after their files, and keeps an id when a build has only one of them", () => {
    const both = functionsOf(plain).chosen.filter(({ name }) => name === "scaled");
    expect([...assignIds(both, new Map()).values()]).toEqual(["scaled-marks", "scaled-queue"]);
    const held = new Map([["scaled-queue", { target: "scaled", file: "queue.c" }]]);
    expect([
      ...assignIds(
        both.filter(({ file }) => file === "queue.c"),
        held,
      ).values(),
    ]).toEqual(["scaled-queue"]);
  });

  it("finds a function's source where it was compiled, or in a folder that has moved", () => {
    const { binary, chosen } = functionsOf(plain);
    const scaled = chosen.find(({ name, file }) => name === "scaled" && file === "marks.c");
    const sourceIn = (where) => sourceFinder(binary, where)(scaled, []).source;
    const source = "static int scaled(int amount) { return amount / 3 - 11; }\n";
    expect(sourceIn(undefined)).toBe(source);
    const moved = scratch();
    cpSync(join(folder, "src"), join(moved, "v2/src"), { recursive: true });
    renameSync(join(folder, "src"), join(folder, "gone"));
    const found = [sourceIn(undefined), sourceIn(moved)];
    renameSync(join(folder, "gone"), join(folder, "src"));
    expect([...found, sourceIn(false)]).toEqual([undefined, source, undefined]);
  });
});

it("two builds' sites name the same variables after they are merged, though one build lost a variable", () => {
  const local = (name, line) => ({ name, kind: "local", line });
  const build = (level, variables, sites) => ({
    target: "f",
    variables,
    views: new Map([[level, { text: "", name: "f", sites }]]),
  });
  const optimised = build("O2", [local("i", 2), local("i", 9), { name: "next", kind: "field" }], { iVar1: 1 });
  const { variables, views } = mergeBuilds(
    optimised,
    build("O0", [local("i", 2), local("sum", 5), local("i", 9)], { local_c: 1, local_10: 2 }),
  );
  expect(variables.map(({ name }) => name)).toEqual(["i", "sum", "i", "next"]);
  expect([views.get("O2").sites, views.get("O0").sites]).toEqual([{ iVar1: 2 }, { local_c: 1, local_10: 2 }]);
});

it("a function counts as changed between builds by its source, parameters or locals, but not by a lost local", () => {
  const version = (parameters, locals, source) => ({
    source,
    variables: [
      ...parameters.map((name) => ({ name, kind: "parameter" })),
      ...locals.map((name) => ({ name, kind: "local" })),
    ],
  });
  const first = version(["bolts"], ["nuts", "i"], "int f(int bolts) { return bolts & 3; }");
  const later = [
    version(["bolts"], ["nuts", "i"], "int f(int bolts) { return bolts & 5; }"),
    version(["screws"], ["nuts", "i"]),
    version(["bolts"], ["washers", "i"]),
    version(["bolts"], ["i"], "int f(int bolts)\n{ return bolts & 3; /* reworded */ }"),
  ];
  expect(later.map((each) => changeBetween(first, each))).toEqual([
    "its source differs",
    "its parameters differ",
    "its locals differ",
    undefined,
  ]);
});
