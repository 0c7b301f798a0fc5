import pLimit from "p-limit";
import { match } from "ts-pattern";
import { groupBy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { type Item, requireTest } from "../../corpus/item.js";
import { compilableCode } from "../../decompilers/dialect.js";
import { answerOf, type Candidate, type ExecutionOptions, type Grade } from "../candidate.js";
import { withEngine } from "../engine.js";
import { pinnedFlags } from "../gcc/object-file.js";
import { taskOfItem } from "../study/item-task.js";
import { CANDIDATE_FLAGS, isWronglyVoid, NO_CODE, NO_RESULT } from "../verdict-on.js";
import { type CandidateUnit, differentialGrader } from "./differential/differential.js";
import { openObserver } from "./differential/observer.js";
import type { InstrumentSpec } from "./instrument-spec.js";
import { gradeByCommand } from "./outside-instrument.js";

type GradeOptions = ExecutionOptions & { seed: number };

/** The target unit, with its own copy of the globals that it would share with the self-test. */
function loneUnit(item: Item): string {
  const { targetUnit, shared } = taskOfItem(item).units;
  const aliases = shared.map((name) => `extern __typeof__(${name}) ${name} __attribute__((alias("${name}__type")));`);
  return [targetUnit, ...aliases].join("\n");
}

/** The candidate as a unit that needs no test beside it, or the reason why it cannot run. */
function unitOf(candidate: Candidate): CandidateUnit | string {
  const { item, level } = candidate;
  const answer = answerOf(candidate);
  if (answer.kind === "none") return NO_CODE[answer.why];
  if (isWronglyVoid(taskOfItem(item), answer)) return NO_RESULT;
  try {
    const unit = compilableCode(answer.code, answer.target, item.levels[level], false);
    return { ...unit, flags: [...pinnedFlags("c"), ...CANDIDATE_FLAGS] };
  } catch (error) {
    if (error instanceof InputError) return NO_CODE["too-large"];
    throw error;
  }
}

function gradeDifferentially(
  inputs: number,
  candidates: readonly Candidate[],
  { sandbox: sandboxed, seed }: GradeOptions,
  onDone: () => void,
): Promise<Grade[]> {
  const byItem = groupBy(candidates.entries(), ([, { item }]) => item);
  return withEngine({ sandboxed }, async ({ sandbox }) => {
    const observer = await openObserver(sandbox);
    const grades: Grade[] = [];
    // Only a few items' inputs and observations are held at a time.
    await pLimit(sandbox.workers + 1).map(byItem, async ([item, own]) => {
      const grade = await differentialGrader(observer, requireTest(item), loneUnit(item), { inputs, seed });
      await pLimit(2 * sandbox.workers).map(own, async ([at, candidate]) => {
        grades[at] = await grade(candidate.level, unitOf(candidate));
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
