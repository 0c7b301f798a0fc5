import { readFileSync } from "node:fs";
import { present, unique } from "../../base/collections.js";
import { ToolError } from "../../base/errors.js";
import { packagePath } from "../../base/locations.js";
import { memoized } from "../../base/memoized.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import type { Compiler } from "../fast/batch-compiler.js";
import { type Linked, linkImage } from "../fast/memory-image.js";
import type { Module } from "../fast/module.js";
import { firstError, succeeded } from "./diagnosis.js";
import { COMPILERS } from "./flags.js";
import type { Job, Language, Unit, WholeProgram } from "./program.js";

/** The files of a program. `./program` runs it. */
export type Executable = Readonly<Record<string, Uint8Array>>;
export type Linking = { error: string } | { error?: undefined; executable: Executable };

/** Symbols that libgcc, the start files or libc's static part may hold, though the shared libraries do not. */
const MAY_BE_STATIC = /^(_|(at(_quick_)?exit|pthread_atfork|[fl]?stat(at)?(64)?|mknod(at)?|e(text|data|nd))$)/;
const ALLOCATOR = ["malloc", "calloc", "realloc", "free"];
/** Names become arguments of commands, whose size the kernel limits. */
const MAX_NAME = 4096;
const FINISH = "memfloor_finish";

const asset = (name: string): string => readFileSync(packagePath("assets", "sandbox", name), "utf8");
const undefinedReference = (name: string): Linking => ({ error: `undefined reference to \`${name}'` });

export const testUnit = ({ language, test }: Job): Unit => ({ language, code: test });

export interface Linker {
  /** `modules` are the candidate's and the test's, where both have one. */
  link(program: Job | WholeProgram, candidate: Module | undefined, test: Module | undefined): Promise<Linking>;
  /** Throws unless the language's compiler can build a program, so that its absence is never a candidate's fault. */
  requireToolchain(language: Language): Promise<Uint8Array>;
}

export function createLinker(sandbox: Sandbox, compiler: Compiler): Linker {
  /** The loader is C, built by either compiler's driver. */
  const requireToolchain = memoized(String, async (language: Language): Promise<Uint8Array> => {
    const files = { "loader.c": asset("loader.c"), "finish.c": asset("finish.c"), "trial.cpp": "#include <cstddef>" };
    const sources = [...(language === "cpp" ? ["trial.cpp"] : []), "-xc", "loader.c"];
    const libraries = ["-Wl,--wrap=main,--no-as-needed", "-lm", "-ldl"];
    const argv = [COMPILERS[language], "-fPIE", "-pie", "-fno-lto", ...sources, ...libraries, "-o", "program"];
    const finished = await sandbox.run({ kind: "tool", argv, files, wanted: ["program"] });
    if (succeeded(finished)) return present(finished.files[0]);
    throw new ToolError(`${argv[0]} cannot build a program: ${firstError(finished)}. Run \`memfloor doctor\`.`);
  });

  const libraryHas = memoized(String, async (name: string): Promise<boolean> => {
    if (name.length > MAX_NAME) return false;
    const files = { program: await requireToolchain("c") };
    return name === FINISH || succeeded(await sandbox.run({ kind: "program", argv: ["./program", name], files }));
  });

  /** Undefined leaves the matter to the system's linker. */
  async function linkQuickly(program: Job | WholeProgram, own: Module, test?: Module): Promise<Linking | undefined> {
    const modules: Linked[] = [];
    if (program.test === undefined) modules.push({ module: own, resolve: (name) => name });
    else {
      const entry = own.defined.get(program.entry);
      if (!entry) return undefinedReference(program.entry);
      if (!test) return undefined;
      const fromTest = (name: string) => (test.defined.get(name)?.exported ? present(test.defined.get(name)) : name);
      modules.push(
        { module: own, resolve: fromTest },
        { module: test, resolve: (name) => (name === program.calls ? entry : name === "exit" ? FINISH : name) },
      );
    }
    const { defined } = test ?? own;
    const main = defined.get("main");
    if (!main?.exported) return undefinedReference("main");
    if (ALLOCATOR.some((name) => defined.has(name))) return undefined;

    const image = linkImage(modules, main);
    if (!image) return undefined;
    const imports = unique(image.imports);
    const found = await Promise.all(imports.map(libraryHas));
    const missing = imports.filter((_, index) => !found[index]);
    if (missing.length === 0) return { executable: { program: await requireToolchain("c"), image: image.bytes } };
    const surelyMissing = missing.find((name) => !MAY_BE_STATIC.test(name));
    return surelyMissing === undefined ? undefined : undefinedReference(surelyMissing);
  }

  async function objcopy(bytes: Uint8Array, options: string[]): Promise<Uint8Array | undefined> {
    const command = { argv: ["objcopy", ...options, "unit.o"], files: { "unit.o": bytes }, wanted: ["unit.o"] };
    const finished = await sandbox.run({ kind: "tool", ...command });
    return succeeded(finished) ? present(finished.files[0]) : undefined;
  }

  async function objectsOf(program: Job | WholeProgram): Promise<Uint8Array[] | { error: string }> {
    const own = await compiler.compileAlone(program);
    if (own.error !== undefined) return own;
    if (program.test === undefined) return [own.bytes];
    const test = await compiler.compileAlone(testUnit(program));
    if (test.error !== undefined) return test;
    if (program.entry.length > MAX_NAME) return { error: "the function's name is too long" };
    const bound = "memfloor_entry";
    const visibility = [
      "--wildcard",
      `--localize-symbol=!${bound}`,
      "--localize-symbol=*",
      `--globalize-symbol=${bound}`,
    ];
    const [candidate, caller] = await Promise.all([
      objcopy(own.bytes, [`--redefine-sym=${program.entry}=${bound}`, ...visibility]),
      objcopy(test.bytes, [`--redefine-sym=${program.calls}=${bound}`, `--redefine-sym=exit=${FINISH}`]),
    ]);
    return candidate && caller ? [candidate, caller] : { error: `${program.entry} could not be bound to the test` };
  }

  /** gold reads libstdc++ several times faster than ld does, where it is installed. */
  const linkerFlags = memoized(String, async (language: Language): Promise<string[]> => {
    const argv = ["g++", "-fuse-ld=gold", "empty.cpp"];
    const files = { "empty.cpp": "int main() {}" };
    const hasGold = language === "cpp" && succeeded(await sandbox.run({ kind: "tool", argv, files }));
    return ["-fno-lto", ...(hasGold ? ["-fuse-ld=gold"] : [])];
  });

  async function linkBySystem(program: Job | WholeProgram): Promise<Linking> {
    const { language, flags = [], headers = "", code } = program;
    const [objects, finish] = await Promise.all([
      objectsOf(program),
      compiler.compileAlone({ language: "c", code: asset("finish.c") }),
    ]);
    if ("error" in objects) return objects;
    if (finish.error !== undefined) throw new ToolError(`gcc failed: ${finish.error}. Run \`memfloor doctor\`.`);
    const files = Object.fromEntries([...objects, finish.bytes].map((bytes, index) => [`${index}.o`, bytes]));
    const libraries = ["-lm", ...(`${headers}${code}`.includes("<openssl/") ? ["-lcrypto"] : [])];
    const inputs = [...(await linkerFlags(language)), ...flags, ...Object.keys(files), ...libraries];
    const argv = [COMPILERS[language], "-pie", "-Wl,--wrap=main", ...inputs, "-o", "program"];
    const finished = await sandbox.run({ kind: "tool", argv, files, wanted: ["program"] });
    if (succeeded(finished)) return { executable: { program: present(finished.files[0]) } };
    return { error: firstError(finished) };
  }

  return {
    requireToolchain,
    async link(program, candidate, test) {
      return (candidate && (await linkQuickly(program, candidate, test))) ?? linkBySystem(program);
    },
  };
}
