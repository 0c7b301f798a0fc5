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

  /** Adds each of the first `size` means to `next` as one value, and empties it. Returns the mean of those means. */
  moveMeansTo(next: RunningMeans, size: number): number {
    const { totals, counts } = this;
    let total = 0;
    let moved = 0;
    for (let index = 0; index < size; index++) {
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

  /** Copies means by index: with `sources` [2, 0, 2], the means [a, b, c] become [c, a, c]. All are under `size`. */
  rearrange(sources: Int32Array, size: number): void {
    const totals = this.totals.slice(0, size);
    const counts = this.counts.slice(0, size);
    for (let index = 0; index < sources.length; index++) {
      const source = sources[index] ?? 0;
      this.totals[index] = totals[source] ?? 0;
      this.counts[index] = counts[source] ?? 0;
    }
  }

  /** The means that were given any value. */
  means(): Float64Array {
    return this.totals.map((total, index) => total / (this.counts[index] ?? 0)).filter((mean) => !Number.isNaN(mean));
  }
}
