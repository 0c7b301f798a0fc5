/** Many means that grow side by side, one for each resample. */
export class RunningMeans {
  readonly totals: Float64Array;
  readonly counts: Int32Array;

  constructor(size: number) {
    this.totals = new Float64Array(size);
    this.counts = new Int32Array(size);
  }

  /** Adds each of the first `size` means to `next` as one value, and starts again. Gives the mean of those means. */
  drainInto(next: RunningMeans, size: number): number {
    const { totals, counts } = this;
    let total = 0;
    let filled = 0;
    for (let index = 0; index < size; index++) {
      const count = counts[index] ?? 0;
      if (count === 0) continue;
      const mean = (totals[index] ?? 0) / count;
      next.totals[index] = (next.totals[index] ?? 0) + mean;
      next.counts[index] = (next.counts[index] ?? 0) + 1;
      totals[index] = 0;
      counts[index] = 0;
      total += mean;
      filled++;
    }
    return total / filled;
  }

  /** Makes each mean a copy of the one that stood at its entry of `places`, which are all under `size`. */
  spread(places: Int32Array, size: number): void {
    const totals = this.totals.slice(0, size);
    const counts = this.counts.slice(0, size);
    for (let index = 0; index < places.length; index++) {
      const place = places[index] ?? 0;
      this.totals[index] = totals[place] ?? 0;
      this.counts[index] = counts[place] ?? 0;
    }
  }

  /** The means that were given any value. */
  means(): Float64Array {
    return this.totals.map((total, index) => total / (this.counts[index] ?? 0)).filter((mean) => !Number.isNaN(mean));
  }
}
