import { quickselect } from "simple-statistics";
import { type Interval, TAIL } from "./interval.js";

/** The largest table of sums: 128 KB, which stays in a processor's cache. */
const MOST_SUMS = 16_384;

/** The sum of every ordered choice of `size` values. One draw from this table does the work of `size` draws. */
function sumsOf(sample: Float64Array, size: number): Float64Array {
  if (size === 1) return sample;
  const shorter = sumsOf(sample, size - 1);
  const sums = new Float64Array(shorter.length * sample.length);
  for (let row = 0, at = 0; row < shorter.length; row++) {
    for (let column = 0; column < sample.length; column++) sums[at++] = (shorter[row] ?? 0) + (sample[column] ?? 0);
  }
  return sums;
}

/**
 * Adds `draws` draws from `table` to each total. `random` only seeds an inlined xorshift128 (Marsaglia, 2003), for
 * speed. Any change to the order of the draws would move the intervals of every stored study.
 */
function addDraws(totals: Float64Array, table: Float64Array, draws: number, random: () => number): void {
  const scale = table.length / 2 ** 31;
  let x = (random() * 2 ** 32) | 1;
  let y = (random() * 2 ** 32) | 0;
  let z = (random() * 2 ** 32) | 0;
  let w = (random() * 2 ** 32) | 0;
  for (let resample = 0; resample < totals.length; resample++) {
    let total = totals[resample] ?? 0;
    for (let draw = 0; draw < draws; draw++) {
      const mixed = x ^ (x << 11);
      x = y;
      y = z;
      z = w;
      w = w ^ (w >>> 19) ^ mixed ^ (mixed >>> 8);
      total += table[((w >>> 1) * scale) | 0] ?? 0;
    }
    totals[resample] = total;
  }
}

/**
 * The means of `resamples` draws of `values` with replacement. Equal lengths and equal random sources draw the same
 * places, so that two columns of one table can be resampled together.
 */
export function bootstrapMeans(values: readonly number[], resamples: number, random: () => number): Float64Array {
  const n = values.length;
  if (n === 0) throw new RangeError("A bootstrap needs one value or more.");
  const shares = Float64Array.from(values, (value) => value / n);
  let size = 1;
  while (size < n && n ** (size + 1) <= MOST_SUMS) size++;
  const means = new Float64Array(resamples);
  addDraws(means, sumsOf(shares, size), Math.floor(n / size), random);
  addDraws(means, shares, n % size, random);
  return means;
}

/** The 2.5th and 97.5th percentiles, interpolated linearly. */
export function percentileInterval(estimates: Float64Array): Interval {
  // Sorting would be a fifth of an analysis. quickselect is typed for arrays but only indexes, so a typed one serves.
  const values = estimates.slice() as unknown as number[];
  let settled = 0;
  const ranked = (rank: number): number => {
    quickselect(values, rank, Math.min(settled, rank), values.length - 1);
    settled = rank;
    return values[rank] ?? Number.NaN;
  };
  const at = (share: number): number => {
    const place = share * (values.length - 1);
    const below = ranked(Math.floor(place));
    return below + (ranked(Math.ceil(place)) - below) * (place % 1);
  };
  return { low: at(TAIL), high: at(1 - TAIL) };
}

/** The 95% percentile bootstrap interval of the mean. */
export function bootstrapInterval(values: readonly number[], resamples: number, random: () => number): Interval {
  return percentileInterval(bootstrapMeans(values, resamples, random));
}
