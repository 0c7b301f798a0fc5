/** A row of means, one for each resample, to which values are added one at a time. */
export class RunningMeans {
  private readonly totals: Float64Array;
  private readonly counts: Int32Array;

  constructor(size: number) {
    this.totals = new Float64Array(size);
    this.counts = new Int32Array(size);
  }

  add(index: number, value: number): void {
    this.totals[index] = (this.totals[index] ?? 0) + value;
    this.counts[index] = (this.counts[index] ?? 0) + 1;
  }

  /** Adds each mean to `next` as one value, and empties it. Returns the mean of those means. */
  moveMeansTo(next: RunningMeans): number {
    const { totals, counts } = this;
    let total = 0;
    let moved = 0;
    for (let index = 0; index < counts.length; index++) {
      const count = counts[index] ?? 0;
      if (count === 0) continue;
      const mean = (totals[index] ?? 0) / count;
      next.add(index, mean);
      totals[index] = 0;
      counts[index] = 0;
      total += mean;
      moved++;
    }
    return total / moved;
  }

  /** The means that were given any value. */
  means(): Float64Array {
    return this.totals.map((total, index) => total / (this.counts[index] ?? 0)).filter((mean) => !Number.isNaN(mean));
  }
}
