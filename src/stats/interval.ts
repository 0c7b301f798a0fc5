/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

/** The share that a 95% interval leaves out at each end. */
export const TAIL = 0.025;
