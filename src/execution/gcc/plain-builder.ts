/** Builds a program the plain way: one call of the compiler for each unit, then the system's linker. */
import { readFileSync } from "node:fs";
import { present } from "../../base/collections.js";
import { ToolError } from "../../base/errors.js";
import { packagePath } from "../../base/locations.js";
import { memoized } from "../../base/memoized.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { COMPILERS, type MadeFile, makeFile, objectFiles } from "./object-file.js";
import {
  type Build,
  compileThenLink,
  FILLING_FLAGS,
  type Language,
  type Program,
  type TwoUnitProgram,
  type Unit,
} from "./program.js";

/** Names become arguments of commands, whose size the kernel limits. */
export const MAX_NAME = 4096;
/** The function of assets/sandbox/finish.c that stands in for `exit` in a test. */
export const FINISH = "memfloor_finish";
/** The name by which the linker joins the test's call to the candidate's function. */
const BOUND_NAME = "memfloor_entry";

export interface PlainBuilder {
  sandbox: Sandbox;
  compile(unit: Unit): Promise<MadeFile>;
  link(program: Program, code: Uint8Array, test: Uint8Array | undefined): Promise<Build>;
  build(program: Program): Promise<Build>;
  /** Throws unless the language's compiler can build a program, so that its faults are never taken for a candidate's. */
  requireCompiler(language: Language): Promise<unknown>;
}

export function createPlainBuilder(sandbox: Sandbox): PlainBuilder {
  const compile = objectFiles(sandbox);

  /** The flags with which the compiler links. For C++ that is by gold, if installed: it reads libstdc++ several times faster. */
  const linkerFlags = memoized(String, async (language: Language): Promise<string[]> => {
    const header = language === "c" ? "assert.h" : "cstddef";
    const files = {
      [`trial.${language}`]: `#include <${header}>\n__attribute__((no_instrument_function)) int main() {}`,
    };
    // A release before gcc 9 refuses one of these.
    const filling = FILLING_FLAGS.filter((flag) => flag !== "-pg");
    const errorWith = async (flags: string[]): Promise<string | undefined> =>
      (await makeFile(sandbox, [COMPILERS[language], ...filling, ...flags, `trial.${language}`, "-o", "made"], files))
        .error;
    const [usual, gold] = [["-fno-lto"], ["-fno-lto", "-fuse-ld=gold"]];
    if (language === "cpp" && !(await errorWith(gold))) return gold;
    const error = await errorWith(usual);
    if (error) throw new ToolError(`${COMPILERS[language]} cannot build a program: ${error}. Run \`memfloor doctor\`.`);
    return usual;
  });

  const objcopy = (bytes: Uint8Array, options: string[]): Promise<MadeFile> =>
    makeFile(sandbox, ["objcopy", ...options, "unit.o", "made"], { "unit.o": bytes });

  /** Renames symbols so that the test calls the candidate's function and sees nothing else of the candidate. */
  async function bind({ entry, calls }: TwoUnitProgram, code: Uint8Array, test: Uint8Array): Promise<Uint8Array[]> {
    if (entry.length > MAX_NAME) return [];
    const hideOthers = ["--wildcard", `--localize-symbol=!${BOUND_NAME}`, "--localize-symbol=*"];
    const [candidate, caller] = await Promise.all([
      objcopy(code, [`--redefine-sym=${entry}=${BOUND_NAME}`, ...hideOthers, `--globalize-symbol=${BOUND_NAME}`]),
      objcopy(test, [`--redefine-sym=${calls}=${BOUND_NAME}`, `--redefine-sym=exit=${FINISH}`]),
    ]);
    return candidate.error === undefined && caller.error === undefined ? [candidate.bytes, caller.bytes] : [];
  }

  async function link(program: Program, own: Uint8Array, test: Uint8Array | undefined): Promise<Build> {
    const { language, flags = [], headers = "", code } = program;
    const objects = program.test === undefined ? [own] : await bind(program, own, present(test));
    if (objects.length === 0) return { failedStep: "link", error: "the function could not be bound to the test" };
    const finish = await compile({
      language: "c",
      code: readFileSync(packagePath("assets", "sandbox", "finish.c"), "utf8"),
    });
    if (finish.error !== undefined) throw new ToolError(`gcc failed: ${finish.error}. Run \`memfloor doctor\`.`);
    const files = Object.fromEntries([finish.bytes, ...objects].map((bytes, index) => [`${index}.o`, bytes]));
    const libraries = ["-lm", ...(`${headers}${code}`.includes("<openssl/") ? ["-lcrypto"] : [])];
    // At the link, -pg would bring in the profiler.
    const linkFlags = flags.filter((flag) => flag !== "-pg");
    const inputs = [...(await linkerFlags(language)), ...linkFlags, ...Object.keys(files), ...libraries];
    const argv = [COMPILERS[language], "-pie", "-Wl,--wrap=main", ...inputs, "-o", "made"];
    const linked = await makeFile(sandbox, argv, files);
    return linked.error === undefined ? { executable: { program: linked.bytes } } : { failedStep: "link", ...linked };
  }

  const build = (program: Program): Promise<Build> =>
    compileThenLink(program, compile, (code, test) => link(program, code.bytes, test?.bytes));
  return { sandbox, compile, link, build, requireCompiler: linkerFlags };
}
