import { unique } from "../../base/collections.js";
import { ToolError } from "../../base/errors.js";
import { memoized } from "../../base/memoized.js";
import { words } from "../../c/tokens.js";
import { headerOf } from "../../decompilers/ghidra/recompile/library.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { succeeded } from "../gcc/diagnosis.js";
import { inBatches } from "../gcc/in-batches.js";
import { FINISH, MAX_NAME } from "../gcc/plain-builder.js";
import type { Build, Program } from "../gcc/program.js";
import { type LinkedModule, layOutImage } from "./memory-image.js";
import type { Module } from "./module.js";

/** Symbols that libgcc, the start files or libc's static part may hold, though the shared libraries do not. */
const MAY_BE_STATIC = /^(_|(at(_quick_)?exit|pthread_atfork|[fl]?stat(at)?(64)?|mknod(at)?|e(text|data|nd))$)/;
/** A program that defines one of these replaces it inside the C library too, which takes the system's linker. */
const ALLOCATOR = ["malloc", "calloc", "realloc", "free"];

const STATELESS_HEADERS = words("assert.h ctype.h math.h string.h");
const ALSO_STATELESS =
  /^(?:__fentry__|__return__|__errno_location|memfloor_finish|[mc]alloc|realloc|free|l*abs|ato[ilf]+|strto(?:u?l+|d|f)|qsort|bsearch|puts|putchar|(?:__)?(?:s|sn)?printf(?:_chk)?|(?:__isoc\d\d_)?sscanf)$/;

/** Whether a library function does the same after any earlier calls. Where the heap's blocks lie does not count. */
const isStateless = (name: string): boolean =>
  ALSO_STATELESS.test(name) || (name !== "strtok" && STATELESS_HEADERS.has(headerOf(name) ?? ""));

const NAMES_AT_ONCE = 100;

const undefinedReference = (name: string): Build => ({
  failedStep: "link",
  error: `undefined reference to \`${name}'`,
});

/** Links a program's modules, or gives undefined if that takes the system's linker. */
export type MemoryLinker = (program: Program, code: Module, test: Module | undefined) => Promise<Build | undefined>;

export function createMemoryLinker(sandbox: Sandbox): MemoryLinker {
  const askLoader = inBatches({ most: NAMES_AT_ONCE }, async (names: string[]): Promise<boolean[]> => {
    const finished = await sandbox.run({ kind: "program", argv: ["loader", ...names], image: new Uint8Array(0) });
    if (!succeeded(finished)) throw new ToolError("The sandbox cannot load programs. Run `memfloor doctor`.");
    const missing = finished.stdout.toString().split(" ");
    return names.map((name) => !missing.includes(name));
  });
  const libraryHas = memoized(String, async (name: string) => name.length <= MAX_NAME && askLoader(name));

  return async (program, code, test) => {
    const modules: LinkedModule[] = [];
    if (program.test === undefined) modules.push({ module: code, resolve: (name) => name });
    else {
      const entry = code.defined.get(program.entry);
      if (!entry) return undefinedReference(program.entry);
      if (!test) return undefined;
      const exportOfTest: LinkedModule["resolve"] = (name) => {
        const symbol = test.defined.get(name);
        return symbol?.exported ? symbol : name;
      };
      modules.push(
        { module: code, resolve: exportOfTest },
        { module: test, resolve: (name) => (name === program.calls ? entry : name === "exit" ? FINISH : name) },
      );
    }
    const { defined } = test ?? code;
    const main = defined.get("main");
    if (!main?.exported) return undefinedReference("main");
    if (ALLOCATOR.some((name) => defined.has(name))) return undefined;

    const image = layOutImage(modules, main);
    if (!image) return undefined;
    const imports = unique(image.imports);
    const found = await Promise.all(imports.map(libraryHas));
    const missing = imports.filter((_, index) => !found[index]);
    if (missing.length === 0) return { executable: { image: image.bytes, isRepeatable: imports.every(isStateless) } };
    const surelyMissing = missing.find((name) => !MAY_BE_STATIC.test(name));
    return surelyMissing === undefined ? undefined : undefinedReference(surelyMissing);
  };
}
