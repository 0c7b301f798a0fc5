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
  /** The processor time that one run may take. */
  cpuMs?: number;
}
