import pLimit from "p-limit";
import { match } from "ts-pattern";
import { groupBy } from "../../base/collections.js";
import type { TestedItem } from "../../corpus/item.js";
import type { Candidate, Grade } from "../candidate.js";
import { withEngine } from "../engine.js";
import { NO_RESULT } from "../gcc/diagnosis.js";
import { pinnedFlags } from "../gcc/flags.js";
import type { ExecutionOptions } from "../study/options.js";
import { CANDIDATE_FLAGS, prepare, unitsOf } from "../study/prepare.js";
import { differentialGrader } from "./differential/differential.js";
import { openObserver } from "./differential/observer.js";
import type { InstrumentSpec } from "./instrument-spec.js";
import { gradeByCommand } from "./outside-instrument.js";

type GradeOptions = ExecutionOptions & { seed: number };

/** The target unit, with its own copy of the globals that it would share with the self-test. */
function loneUnit(item: TestedItem): string {
  const { targetUnit, shared } = unitsOf(item);
  const aliases = shared.map((name) => `extern __typeof__(${name}) ${name} __attribute__((alias("${name}__type")));`);
  return [targetUnit, ...aliases].join("\n");
}

function gradeDifferentially(
  inputs: number,
  candidates: readonly Candidate[],
  { sandbox: sandboxed, seed }: GradeOptions,
  onDone: () => void,
): Promise<Grade[]> {
  const flags = [...pinnedFlags("c"), ...CANDIDATE_FLAGS];
  const byItem = groupBy(candidates.entries(), ([, { item }]) => item);
  return withEngine({ sandboxed }, async ({ sandbox }) => {
    const observer = await openObserver(sandbox);
    const grades: Grade[] = [];
    // Only a few items' inputs and observations are held at a time.
    await pLimit(sandbox.workers + 1).map(byItem, async ([item, own]) => {
      const grade = await differentialGrader(observer, item, loneUnit(item), { inputs, seed });
      await pLimit(2 * sandbox.workers).map(own, async ([at, candidate]) => {
        const prepared = prepare(candidate, false);
        const unit = "lack" in prepared ? prepared.lack : prepared.lacksResult ? NO_RESULT : { ...prepared, flags };
        grades[at] = await grade(candidate.level, unit);
        onDone();
      });
    });
    return grades;
  });
}

/** A graded instrument's reading of each candidate, in input order. A grade never depends on the other candidates. */
export function gradeCandidates(
  instrument: InstrumentSpec,
  candidates: readonly Candidate[],
  options: GradeOptions,
): Promise<Grade[]> {
  let done = 0;
  const onDone = () => options.progress.advance("Grading", ++done, candidates.length);
  return match(instrument)
    .with({ kind: "differential" }, ({ inputs }) => gradeDifferentially(inputs, candidates, options, onDone))
    .with({ kind: "command" }, (command) => gradeByCommand(command, candidates, options, onDone))
    .exhaustive();
}
