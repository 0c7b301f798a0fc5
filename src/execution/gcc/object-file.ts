import { present } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { MEBIBYTE } from "../../base/text.js";
import { DEFAULT_LIMITS, type Finished, type Sandbox } from "../../sandbox/sandbox.js";
import { firstError, succeeded } from "./diagnosis.js";
import { COMPILERS, pinnedFlags } from "./flags.js";
import { inBatches } from "./in-batches.js";
import { CACHE_SIZE, type Language, type Unit, unitKey } from "./program.js";

export const COMPILER_LIMITS = { fileBytes: 64 * MEBIBYTE, outputBytes: 4 * MEBIBYTE };
const QUIET = ["-w", "-fmax-errors=1"];

/** Precompiling C++ headers costs about what it saves on four units. */
const PRECOMPILE = { least: 5, most: 24 };
/** The arguments are the compiler and its flags. A failed precompilation only leaves the headers to be read as text. */
const PRECOMPILE_SCRIPT = `"$@" -x c++-header headers.h
for unit in *.cpp; do "$@" -include headers.h -c "$unit" -o "$unit.o" 2>"$unit.log" || rm -f "$unit.o"; done`;

export type ObjectFile = { error: string } | { error?: undefined; bytes: Buffer };

export function runCompiler(
  sandbox: Sandbox,
  language: Language,
  flags: readonly string[],
  text: string,
): Promise<Finished> {
  const source = `unit.${language}`;
  const argv = [COMPILERS[language], ...pinnedFlags(language), ...flags, "-c", source, "-o", "unit.o"];
  return sandbox.run({ kind: "tool", argv, files: { [source]: text }, wanted: ["unit.o"], limits: COMPILER_LIMITS });
}

/** Makes the function that compiles a unit in a compiler process of its own. C++ units share precompiled headers. */
export function objectFiles(sandbox: Sandbox): (unit: Unit) => Promise<ObjectFile> {
  const resultOf = (finished: Finished, bytes: Buffer | undefined): ObjectFile =>
    succeeded(finished) && bytes?.length ? { bytes } : { error: firstError(finished) };

  async function compileOne({ language, headers = "", code, flags = [] }: Unit): Promise<ObjectFile> {
    const finished = await runCompiler(sandbox, language, [...QUIET, ...flags], `${headers}\n#line 1\n${code}\n`);
    return resultOf(finished, finished.files[0]);
  }

  const compileCpp = inBatches(
    ({ flags, headers }: Unit) => `${flags ?? ""}\n${headers}`,
    PRECOMPILE.most,
    async (units) => {
      const { headers, flags = [] } = present(units[0]);
      if (!headers || units.length < PRECOMPILE.least) return Promise.all(units.map(compileOne));
      const sources = Object.fromEntries(units.map(({ code }, index) => [`${index}.cpp`, `${code}\n`]));
      const finished = await sandbox.run({
        kind: "tool",
        argv: ["sh", "-c", PRECOMPILE_SCRIPT, "sh", sandbox.locate("g++"), ...pinnedFlags("cpp"), ...QUIET, ...flags],
        files: { "headers.h": `${headers}\n`, ...sources },
        wanted: Object.keys(sources).flatMap((name) => [`${name}.o`, `${name}.log`]),
        limits: { wallMs: 10 * DEFAULT_LIMITS.tool.cpuMs * units.length },
      });
      if (!succeeded(finished)) return Promise.all(units.map(compileOne));
      const { files } = finished;
      return units.map((_, index) =>
        resultOf({ ...finished, stderr: present(files[2 * index + 1]) }, files[2 * index]),
      );
    },
  );

  return memoized(unitKey, (unit) => (unit.language === "cpp" ? compileCpp(unit) : compileOne(unit)), CACHE_SIZE);
}
