import { InputError } from "../../base/errors.js";
import { didYouMean } from "../../base/suggest.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import type { NumberMap } from "../../numbers/entry.js";
import { splitKey } from "../../numbers/keys.js";
import { lookupOf, textOf } from "./lookup.js";

/** The part of a study to show. A list that is left out means all. */
export interface Selection {
  /** Refine runs bring the runs that judge, execute or rate them. */
  runs?: string[];
  refiners?: string[];
  tiers?: string[];
}

export const isSelective = ({ runs, refiners, tiers }: Selection): boolean => Boolean(runs ?? refiners ?? tiers);

function checked(what: string, chosen: string[] | undefined, known: string[]): string[] {
  const unknown = chosen?.find((name) => !known.includes(name));
  if (unknown) throw new InputError(`The study has no ${what} "${unknown}". ${didYouMean(unknown, known)}`);
  return chosen ?? known;
}

/** The map without the entries that are about any other run, refiner or tier. No value is computed again. */
export function select(map: NumberMap, selection: Selection): NumberMap {
  if (!isSelective(selection)) return map;
  const numbers = lookupOf(map);
  const allRuns = numbers.rows("run").map(({ at }) => at.run);
  const chosenRuns = checked("run", selection.runs, allRuns);
  const lineOf = (run: string): string[] => (run ? [run, ...lineOf(textOf(numbers.row("run", { run }).of))] : []);
  const runs = [
    ...chosenRuns.flatMap(lineOf),
    ...allRuns.filter((run) => lineOf(run).some((it) => chosenRuns.includes(it))),
  ];
  const allRefiners = numbers.rows("refiner").map(({ at }) => at.refiner);
  const arms = [RAW_ARM, ...checked("refiner", selection.refiners, [RAW_ARM, ...allRefiners])];
  const tiers = checked(
    "tier",
    selection.tiers,
    numbers.rows("tier").map(({ at }) => at.tier),
  );
  const allowed: Record<string, string[]> = {
    run: runs,
    refiner: arms,
    arm: arms,
    tier: tiers,
    next: tiers,
    reference: tiers,
  };
  const isChosen = (place: Record<string, string>): boolean =>
    Object.entries(place).every(
      ([dimension, value]) => allowed[dimension.replace("other-", "")]?.includes(value) ?? true,
    );
  const entries = map.entries.filter(({ key }) => {
    const { place = {} } = splitKey(key) ?? {};
    if (!place.hypothesis) return isChosen(place);
    const { run, refiner } = numbers.row("hypothesis", { hypothesis: place.hypothesis });
    return isChosen({ run: textOf(run), refiner: textOf(refiner) });
  });
  return { ...map, entries };
}
