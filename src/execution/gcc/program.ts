export type Language = "c" | "cpp";

/** One candidate and the test that it must pass. */
export interface Job {
  language: Language;
  /** Trusted text that goes before `code`. Candidates with equal headers can share a compiler process. */
  headers?: string;
  /** The candidate's code, with no prose around it. */
  code: string;
  /** The function of `code` that is under test. Nothing else in `code` is visible to the test. */
  entry: string;
  /**
   * A whole program but for the function it calls. In C it is compiled apart from `code`, so it declares that function
   * itself, and the two meet only at the calling convention. `code` may use the test's external symbols.
   */
  test: string;
  /** The name under which the test calls `entry`. */
  calls: string;
  /** For gcc, such as `-O2`, after the pinned flags. They apply to `code` and to the link, not to a test in C. */
  flags?: readonly string[];
  /** The processor time that one run may take. */
  cpuMs?: number;
}

/** A program that is a single unit, with its own `main`. */
export interface WholeProgram extends Pick<Job, "language" | "headers" | "code" | "flags" | "cpuMs"> {
  test?: undefined;
}

/** What one call of the compiler reads. */
export type Unit = Pick<Job, "language" | "headers" | "code" | "flags">;

export const unitText = ({ headers = "", code }: Unit): string => `${headers}\n#line 1\n${code}\n`;

/** Equal for units that compile to the same code. */
export const unitKey = ({ language, flags = [], headers = "", code }: Unit): string =>
  [language, flags.join(" "), headers.length, headers, code.trim()].join("\n");

/** How many results are remembered: several slices' worth, so that memory stays level however many there are in all. */
export const RECENT = 8192;
