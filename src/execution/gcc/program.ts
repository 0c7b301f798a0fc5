export type Language = "c" | "cpp";

/** Under these, each function of a unit calls assets/sandbox/finish.c as it starts and as it ends, which fills its frame. */
export const FILLING_FLAGS =
  process.arch === "x64" ? ["-pg", "-mfentry", "-minstrument-return=call", "-fno-stack-clash-protection"] : [];

/** What one call of the compiler reads. */
export interface Unit {
  language: Language;
  /** Trusted text that goes before `code`. Units with equal headers can share a compiler process. */
  headers?: string;
  code: string;
  /** For gcc, such as `-O2`, after the pinned flags. They apply to `code` and to the link. A test in C gets `FILLING_FLAGS`. */
  flags?: readonly string[];
}

/** A program that is a single unit, with its own `main`. */
export interface OneUnitProgram extends Unit {
  test?: undefined;
  /** The processor time that one run may take. */
  cpuMs?: number;
  /** To pass, it must do so with each of these bytes in the memory that it has not written. See `FILLING_FLAGS`. */
  fills?: readonly number[];
}

/** A candidate's code, and a test that calls one function of it. */
export interface TwoUnitProgram extends Omit<OneUnitProgram, "test"> {
  /** The function of `code` that is under test. Nothing else in `code` is visible to the test. */
  entry: string;
  /**
   * A whole program but for the function it calls. In C it is compiled apart from `code`, so it declares that function
   * itself, and the two meet only at the calling convention. `code` may use the test's external symbols.
   */
  test: string;
  /** The name under which the test calls `entry`. */
  calls: string;
}

export type Program = OneUnitProgram | TwoUnitProgram;

/**
 * A built program: the file that the system's linker wrote, or an image that the sandbox runs from memory. An image
 * `isRepeatable` if it calls nothing that keeps state in the C library, so that it can run twice in one process.
 */
export type Executable = ({ program: Uint8Array } | { image: Uint8Array; isRepeatable: boolean }) & {
  /** The name to start it under, where that matters. */
  name?: string;
};

/** Compiling the program's code, compiling its test, or linking them. */
export type BuildStep = "code" | "test" | "link";
/** `readsUnset` says that the code surely reads an unset variable, and that this build leaves other values there than gcc's. */
export type Build =
  { failedStep?: undefined; executable: Executable; readsUnset?: boolean } | { failedStep: BuildStep; error: string };

/** Code and test in one file, as LLM4Decompile's scripts join them. */
export function joinedProgram(
  { language, headers, cpuMs }: Omit<OneUnitProgram, "code">,
  code: string,
  test: string,
): OneUnitProgram {
  return { language, headers, cpuMs, code: `${code.trim()}\n${test}` };
}

/** Compiles a program's code and its test at once, and gives both results to `link` unless one of them is an error. */
export async function compileThenLink<Compiled extends { error?: undefined }, Linked>(
  program: Program,
  compile: (unit: Unit) => Promise<Compiled | { error: string }>,
  link: (code: Compiled, test: Compiled | undefined) => Promise<Linked>,
): Promise<Build | Linked> {
  const [code, test] = await Promise.all([
    compile(program),
    program.test === undefined
      ? undefined
      : compile({ language: program.language, code: program.test, flags: FILLING_FLAGS }),
  ]);
  if (code.error !== undefined) return { failedStep: "code", error: code.error };
  if (test?.error !== undefined) return { failedStep: "test", error: `in the test: ${test.error}` };
  return link(code, test);
}

/** Equal for units that compile to the same code. */
export const unitKey = ({ language, flags = [], headers = "", code }: Unit): string =>
  [language, flags.join(" "), headers.length, headers, code.trim()].join("\n");

/** How many results each cache keeps, so that memory stays level however many candidates there are. */
export const CACHE_SIZE = 8192;
