import { type Interval, TAIL } from "./interval.js";

/**
 * The means of `resamples` draws of `values` with replacement. Equal lengths and equal random sources draw the same
 * places, so that two columns of one table can be resampled together.
 */
export function bootstrapMeans(values: readonly number[], resamples: number, random: () => number): Float64Array {
  if (values.length === 0) throw new RangeError("A bootstrap needs one value or more.");
  const sample = Float64Array.from(values);
  const n = sample.length;
  const scale = n / 2 ** 31;
  const means = new Float64Array(resamples);
  // `random` only seeds an inlined generator (Doty-Humphrey's SFC32): a call per draw would be most of an analysis.
  const word = (): number => (random() * 2 ** 32) | 0;
  let a = word();
  let b = word();
  let c = word();
  let counter = word();
  for (let resample = 0; resample < resamples; resample++) {
    let total = 0;
    for (let draw = 0; draw < n; draw++) {
      const bits = (((a + b) | 0) + counter) | 0;
      counter = (counter + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + bits) | 0;
      total += sample[((bits >>> 1) * scale) | 0] ?? 0;
    }
    means[resample] = total / n;
  }
  return means;
}

/** The 2.5th and 97.5th percentiles, interpolated linearly. */
export function percentileInterval(estimates: Float64Array): Interval {
  const sorted = estimates.toSorted();
  const at = (share: number): number => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)] ?? Number.NaN;
    return below + ((sorted[Math.ceil(place)] ?? below) - below) * (place % 1);
  };
  return { low: at(TAIL), high: at(1 - TAIL) };
}

/** The 95% percentile bootstrap interval of the mean. */
export function bootstrapInterval(values: readonly number[], resamples: number, random: () => number): Interval {
  return percentileInterval(bootstrapMeans(values, resamples, random));
}
