import pLimit from "p-limit";
import { match } from "ts-pattern";
import { groupBy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { type Item, requireTest, type TestedItem } from "../../corpus/item.js";
import { compilableCode } from "../../decompilers/dialect.js";
import { answerOf, type Candidate, type ExecutionOptions, type Grade } from "../candidate.js";
import { withEngine } from "../engine.js";
import { pinnedFlags } from "../gcc/object-file.js";
import { withoutLeftovers } from "../leftovers.js";
import { taskOfItem } from "../study/item-task.js";
import { CANDIDATE_FLAGS, isWronglyVoid, NO_CODE, NO_RESULT } from "../verdict-on.js";
import { type CandidateUnit, differentialGrader } from "./differential/differential.js";
import { COUNT_STEPS, type Observer, openObserver } from "./differential/observer.js";
import { type TwinBehaviour, twinRunner } from "./differential/twin-behaviour.js";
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
    const { code, caller, entry } = withoutLeftovers(unit, answer.target.name, taskOfItem(item).reference?.kinds);
    return { code: code + caller, entry, flags: [...pinnedFlags("c"), ...CANDIDATE_FLAGS, COUNT_STEPS] };
  } catch (error) {
    if (error instanceof InputError) return NO_CODE["too-large"];
    throw error;
  }
}

/** Observes candidates item by item. `prepare` does an item's own work once, and gives the function for its candidates. */
function observeAll<C extends Candidate, Result>(
  candidates: readonly C[],
  { sandbox: sandboxed }: GradeOptions,
  onDone: () => void,
  prepare: (observer: Observer, item: TestedItem, unit: string) => Promise<(candidate: C) => Promise<Result>>,
): Promise<Result[]> {
  const byItem = groupBy(candidates.entries(), ([, { item }]) => item);
  return withEngine({ sandboxed }, async ({ sandbox }) => {
    const observer = await openObserver(sandbox);
    const results: Result[] = [];
    // Only a few items' inputs and observations are held at a time.
    await pLimit(sandbox.workers + 1).map(byItem, async ([item, own]) => {
      const observe = await prepare(observer, requireTest(item), loneUnit(item));
      await pLimit(2 * sandbox.workers).map(own, async ([at, candidate]) => {
        results[at] = await observe(candidate);
        onDone();
      });
    });
    return results;
  });
}

/** Whether each reply behaves like the twin that was its `input`, or like the original. */
export function runTwinReplies(
  replies: readonly (Candidate & { input: string })[],
  options: GradeOptions,
): Promise<TwinBehaviour[]> {
  let done = 0;
  const onDone = (): void => options.progress.advance("Running twins", ++done, replies.length);
  return observeAll(replies, options, onDone, async (observer, item, unit) => {
    const decide = await twinRunner(observer, item, unit, options.seed);
    return (reply) => {
      const { level, input } = reply;
      const unitFor = (text = ""): CandidateUnit | string => unitOf({ item, level, text });
      return decide({ intact: unitFor(item.levels[level]?.text), twin: unitFor(input), reply: unitOf(reply) });
    };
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
    .with({ kind: "differential" }, ({ inputs }) =>
      observeAll(candidates, options, onDone, async (observer, item, unit) => {
        const grade = await differentialGrader(observer, item, unit, { inputs, seed: options.seed });
        return (candidate) => grade(candidate.level, unitOf(candidate));
      }),
    )
    .with({ kind: "command" }, (command) => gradeByCommand(command, candidates, options, onDone))
    .exhaustive();
}
