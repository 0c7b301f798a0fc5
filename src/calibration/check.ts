import type { TierResult } from "../analysis/floor/across-tiers.js";
import type { TierDesign } from "../analysis/scores/scored-tier.js";
import { sentences } from "../analysis/wording.js";
import { groupBy, present, unique } from "../base/collections.js";
import type { Item } from "../corpus/item.js";
import type { Plan } from "../plan/schema.js";
import { matchedVariables } from "../scoring/pairing/paired-names.js";
import { calibrate, TRUE_VERDICTS } from "./calibrate.js";

/** So that a large tier takes seconds: the most items that are tried, and the most text unless that leaves too few. */
const MOST_ITEMS = 50;
const MOST_CHARACTERS = 60_000;
const FEWEST_ITEMS = 20;

/** Items spread evenly over the tier, at its first and last level. */
function sampleOf({ name, levels: all, items: ofTier }: TierDesign): TierDesign {
  const levels = unique([present(all[0]), present(all.at(-1))]);
  const lengthOf = (item: Item): number =>
    levels.reduce((sum, level) => sum + present(item.levels[level]).text.length, 0);
  const spread = (items: Item[], count: number): Item[] =>
    items.filter((_, at) => Math.floor(((at + 1) * count) / items.length) > Math.floor((at * count) / items.length));
  const named = ofTier.filter((item) =>
    levels.some((level) => matchedVariables({ item, view: present(item.levels[level]) }).length > 0),
  );
  const short = named.filter((item) => lengthOf(item) <= MOST_CHARACTERS / FEWEST_ITEMS);
  const many = spread(short.length >= FEWEST_ITEMS ? short : named, MOST_ITEMS);
  const length = many.reduce((sum, item) => sum + lengthOf(item), 0);
  return {
    name,
    levels,
    items: spread(many, Math.max(FEWEST_ITEMS, Math.floor((many.length * MOST_CHARACTERS) / length))),
  };
}

export interface TierCalibration extends TierResult {
  /** Whether a refiner that needs whole dataflow for its names is found to. */
  findsDependence: boolean;
}

/** Says what a tier can and cannot detect. It passes if no verdict is false and a plain dependence is found. */
export async function checkCalibration(plan: Plan, tier: TierDesign): Promise<TierCalibration> {
  const sample = sampleOf(tier);
  if (sample.items.length < 2) {
    return {
      tier: tier.name,
      passed: false,
      findsDependence: false,
      detail: "fewer than two items can be scored, so it can detect nothing.",
    };
  }
  const results = await calibrate(plan, sample);
  const wrong = results.filter(({ refiner, finding }) => !TRUE_VERDICTS[refiner.kind].true.includes(finding.verdict));
  const questions = [...groupBy(results, ({ refiner }) => refiner.shows)].flatMap(([shows, some]) =>
    shows
      ? { shows, found: some.every(({ refiner, finding }) => finding.verdict === TRUE_VERDICTS[refiner.kind].telling) }
      : [],
  );
  const listed = (found: boolean): string => questions.flatMap((it) => (it.found === found ? it.shows : [])).join("; ");
  const findsDependence = results.some(
    ({ refiner, finding }) => refiner.kind === "sensitive" && finding.verdict === "dependent",
  );
  const items =
    sample.items.length < tier.items.length
      ? `${sample.items.length} of its ${tier.items.length}`
      : `its ${tier.items.length}`;
  return {
    tier: tier.name,
    passed: wrong.length === 0 && findsDependence,
    findsDependence,
    detail: sentences(
      `on ${items} items, ${wrong.length || "none"} of ${results.length} refiners of known truth got a false verdict.`,
      ...wrong.map(({ refiner, finding }) => `It is "${finding.verdict}" for ${refiner.name}.`),
      listed(true) && `It can detect ${listed(true)}.`,
      listed(false) && `It cannot detect ${listed(false)}.`,
    ),
  };
}
