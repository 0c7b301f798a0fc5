import { existsSync } from "node:fs";
import { shuffle } from "simple-statistics";
import { writeWhole } from "../../base/atomic-write.js";
import { InputError, Refusal } from "../../base/errors.js";
import { seededRandom } from "../../base/random.js";
import { DIMENSIONS } from "../../base/vocabulary.js";
import { currentRegistration, readHistory } from "../../registration/history.js";
import { formatCsv } from "../../report/csv.js";
import { checkRun } from "../../run/evidence/run-folder.js";
import { finishedJudgeRuns, ratingPairsOf, rowId } from "./pairs.js";

/** Excel's limit on one cell. */
const MOST_CHARACTERS = 32_767;

export interface SheetOptions {
  /** The judge run to sample. By default, the first. */
  run?: string;
  pairs?: number;
  /** How many of the pairs are shown a second time, at the end. */
  repeats?: number;
}

/** Writes a blind sheet: a seeded sample of pairs, each in a seeded order, with no arm, item or level. */
export function exportRatings(
  root: string,
  file: string,
  options: SheetOptions = {},
): { run: string; pairs: number; repeats: number } {
  const { pairs = 20, repeats = 4 } = options;
  if (!Number.isInteger(pairs) || !Number.isInteger(repeats) || pairs < 1 || repeats < 0) {
    throw new InputError(
      "The numbers of pairs and repeats must be whole numbers, and there must be one pair at least.",
    );
  }
  if (existsSync(file)) throw new InputError(`${file} exists, and may hold ratings. Name a new file.`);
  const { plan } = currentRegistration(readHistory(root));
  const run = finishedJudgeRuns(root).find(({ start }) => (options.run ?? start.name) === start.name);
  if (!run) {
    throw new Refusal(
      `A sheet needs a finished judge run${options.run ? ` called ${options.run}` : ""}. See: memfloor status`,
    );
  }
  checkRun(run);

  const random = seededRandom(plan.seed, "ratings", run.start.name);
  const fitting = ratingPairsOf(run).filter((pair) => pair.every(({ code }) => code.length < MOST_CHARACTERS));
  // One pair for each item and level, or the rater would meet the same raw text again outside the retest.
  const sample = [...new Map(shuffle(fitting, random).map((pair) => [pair[0], pair])).values()].slice(0, pairs);
  if (sample.length === 0) throw new Refusal(`Run ${run.id} judged no intact reply, so there is no pair to rate.`);
  const again = shuffle(sample.slice(0, repeats), random);
  const rows = [...sample, ...again].flatMap((pair, index) =>
    shuffle(pair, random).map((side) => [
      rowId(run, pair, side, index >= sample.length),
      index + 1,
      ...DIMENSIONS.map(() => null),
      side.code,
    ]),
  );
  // The byte-order mark makes Excel read UTF-8.
  writeWhole(file, `\ufeff${formatCsv([["id", "pair", ...DIMENSIONS, "code"], ...rows])}`);
  return { run: run.id, pairs: sample.length, repeats: again.length };
}
