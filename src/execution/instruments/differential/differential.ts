import { present } from "../../../base/collections.js";
import { memoized } from "../../../base/memoized.js";
import type { Level } from "../../../base/vocabulary.js";
import { optimisationFlag } from "../../../base/vocabulary.js";
import { COMPILE_FLAGS } from "../../../binary/gcc.js";
import type { TestedItem } from "../../../corpus/item.js";
import type { Grade } from "../../candidate.js";
import { type CheckedInput, checkedInputsOf, SOURCE_STEPS } from "./cases.js";
import { difference, showCall } from "./compare.js";
import { sizeOf } from "./inputs.js";
import type { Observer } from "./observer.js";
import type { CallObservation } from "./protocol.js";

/** A candidate that is ready to compile. */
export interface CandidateUnit {
  code: string;
  entry: string;
  flags: readonly string[];
}

export interface DifferentialSettings {
  inputs: number;
  seed: number;
}

/** A share of fewer inputs than this says too little. */
const MIN_INPUTS = 10;
const RUN = { steps: 50 * SOURCE_STEPS, guard: "after" } as const;

/** What a unit does on each input, or why it cannot run. A string in place of the unit is that reason already. */
export async function behaviourOn(
  observer: Observer,
  unit: CandidateUnit | string,
  cases: readonly CheckedInput[],
): Promise<CallObservation[] | string> {
  if (typeof unit === "string") return unit;
  const object = await observer.build(unit.code, unit.entry, unit.flags);
  if (object.error !== undefined) return `does not compile: ${object.error}`;
  const encoded = cases.map((each) => each.encoded);
  const observations = await observer.observe(object.bytes, encoded, RUN);
  return observations[0]?.status === "unlinked" ? "does not link" : observations;
}

/**
 * Makes the function that grades an item's candidates. `unit` is the item's target unit. For a candidate that cannot
 * run, pass the reason as a string. Whether there is a score depends on the item and the level, never on the arm.
 */
export async function differentialGrader(
  observer: Observer,
  item: TestedItem,
  unit: string,
  { inputs, seed }: DifferentialSettings,
): Promise<(level: Level, candidate: CandidateUnit | string) => Promise<Grade>> {
  const found = await checkedInputsOf(observer, item, unit, inputs, seed);
  if ("unscorable" in found) return async () => ({ score: null, detail: found.unscorable });
  const { signature, cases } = found;
  /** The inputs on which the original, built at this level, agrees with its checked build. The rest may be undefined. */
  const originalAt = memoized(String, async (level: Level) => {
    const flags = item.levels[level]?.image?.flags ?? [...COMPILE_FLAGS, optimisationFlag(level)];
    const seen = await behaviourOn(observer, { code: unit, entry: item.target, flags }, cases);
    if (typeof seen === "string") return [];
    return cases
      .map((each, at) => ({ ...each, at, original: present(seen[at]) }))
      .filter(({ input, expected, original }) => !difference(signature, input, expected, original))
      .sort((a, b) => sizeOf(a.input) - sizeOf(b.input));
  });

  async function grade(level: Level, candidate: CandidateUnit | string): Promise<Grade> {
    const valid = await originalAt(level);
    if (valid.length < Math.min(MIN_INPUTS, inputs)) {
      return { score: null, detail: `only ${valid.length} inputs were found on which the source is defined and ends` };
    }
    const seen = await behaviourOn(observer, candidate, cases);
    if (typeof seen === "string") return { score: 0, detail: seen };
    const failures = valid.flatMap(({ input, original, at }) => {
      const how = difference(signature, input, original, present(seen[at]));
      return how ? { input, how } : [];
    });
    const agreed = valid.length - failures.length;
    const result = { score: agreed / valid.length, detail: `${agreed} of ${valid.length} inputs agree` };
    const [smallest] = failures;
    if (!smallest) return result;
    return { ...result, counterexample: `${showCall(item.target, signature, smallest.input)}: ${smallest.how}` };
  }

  return memoized((...both) => JSON.stringify(both), grade);
}
