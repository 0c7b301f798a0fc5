/**
 * The chance that `k` of a task's `samples`, drawn without replacement, include one of its `passes` (Chen et al., 2021).
 *
 * @example passAtK(4, 1, 2) // 0.5
 */
export function passAtK(samples: number, passes: number, k: number): number {
  let allFail = 1;
  for (let drawn = 0; drawn < k; drawn++) allFail *= Math.max(0, samples - passes - drawn) / (samples - drawn);
  return 1 - allFail;
}
