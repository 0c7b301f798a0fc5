import type { Candidate } from "../candidate.js";
import { inSlices, withEngine } from "../engine.js";
import type { Verdict } from "../verdict.js";
import type { ExecutionOptions } from "./options.js";
import { verdictOn } from "./prepare.js";

/** Runs each candidate under its item's self-test. Every arm takes the same path. The verdicts are in input order. */
export function testCandidates(candidates: readonly Candidate[], options: ExecutionOptions): Promise<Verdict[]> {
  return withEngine({ sandboxed: options.sandbox }, (engine) =>
    inSlices(
      candidates,
      (candidate) => verdictOn(engine, candidate),
      (done) => options.progress.advance("Testing", done, candidates.length),
    ),
  );
}
