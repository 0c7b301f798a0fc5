import { answerOf, type Candidate, type ExecutionOptions } from "../candidate.js";
import { type Engine, inSlices, withEngine } from "../engine.js";
import type { Verdict } from "../verdict.js";
import { verdictOn } from "../verdict-on.js";
import { taskOfView } from "./item-task.js";

export function testCandidate(engine: Engine, candidate: Candidate): Promise<Verdict> {
  const { item, level } = candidate;
  return verdictOn(engine, taskOfView(item, item.levels[level]), answerOf(candidate), item.levels[level]);
}

/** Runs each candidate under its item's self-test. Every arm takes the same path. The verdicts are in input order. */
export function testCandidates(
  candidates: readonly Candidate[],
  options: ExecutionOptions,
  label = "Testing",
): Promise<Verdict[]> {
  return withEngine({ sandboxed: options.sandbox }, (engine) =>
    inSlices(
      candidates,
      (candidate) => testCandidate(engine, candidate),
      (done) => options.progress.advance(label, done, candidates.length),
    ),
  );
}
