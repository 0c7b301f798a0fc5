import { present, range } from "../base/collections.js";
import type { Random } from "./ablation.js";
import type { NameGroup } from "./survival.js";

/** The most random draws to spend on one band. A large tier gets fewer simulations, and so takes no longer. */
const DRAWS = 50_000_000;

/**
 * The range in which the number of surviving pairs falls 99% of the time, if every occurrence is redrawn uniformly.
 * Its ends are the r-th lowest and the r-th highest of 200r - 1 simulations. A correct scramble is one more such
 * simulation, so for any r it falls outside with probability at most 1%.
 */
export function simulateBand(groups: readonly NameGroup[], random: Random): [number, number] {
  const paired = groups.filter(({ occurrences }) => occurrences > 1);
  const drawsPerRound = paired.reduce((sum, { occurrences }) => sum + occurrences, 0);
  const rank = Math.max(1, Math.min(10, Math.floor(DRAWS / 200 / drawsPerRound)));
  const tally = new Int32Array(paired.reduce((most, { choices }) => Math.max(most, choices), 0));
  const rounds = range(200 * rank - 1).map(() => {
    let kept = 0;
    for (const { occurrences, choices } of paired) {
      for (let name = 0; name < choices; name++) tally[name] = 0;
      for (let draw = 0; draw < occurrences; draw++) {
        const name = Math.floor(random() * choices);
        const earlier = tally[name] ?? 0;
        kept += earlier;
        tally[name] = earlier + 1;
      }
    }
    return kept;
  });
  rounds.sort((a, b) => a - b);
  return [present(rounds[rank - 1]), present(rounds.at(-rank))];
}

/**
 * Whether a count lies so far outside its 99% band that chance cannot explain it: three times as far from `expected` as
 * the band's end, and six more. One correct draw in 100 is outside the band, and fewer than one in 100,000 this far.
 */
export function isBeyondChance(count: number, expected: number, [least, most]: readonly [number, number]): boolean {
  const reach = 3 * Math.abs((count > expected ? most : least) - expected) + 6;
  return Math.abs(count - expected) > reach;
}
