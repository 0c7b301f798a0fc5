import { mean, sum } from "simple-statistics";

/** One value for each item. */
export interface ItemValues extends Array<number> {
  /** Where items are not independent: how many times larger the variance of their mean is than if they were. */
  designEffect?: number;
}

/**
 * The design effect of values that belong to several overlapping clusters each, by the multi-way cluster-robust variance
 * of Cameron, Gelbach and Miller (2011). It is kept between 1 and the size of the largest cluster.
 *
 * @example designEffect([1, 1, 3, 3], [["a"], ["a"], ["b"], ["b"]]) // 2: four values that are worth two
 */
export function designEffect(values: readonly number[], clusters: readonly (readonly string[])[]): number {
  const centre = mean([...values]);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  const members = new Map<string, number[]>();
  for (const [at, value] of values.entries()) {
    for (const cluster of new Set(clusters[at])) {
      if (!members.get(cluster)?.push(value - centre)) members.set(cluster, [value - centre]);
    }
  }
  const groups = [...members.values()];
  const products = sum(
    groups.map((residuals) => sum(residuals) ** 2 - sum(residuals.map((residual) => residual ** 2))),
  );
  const largest = groups.reduce((most, { length }) => Math.max(most, length), 1);
  return squares > 1e-18 ? Math.min(largest, Math.max(1, 1 + products / squares)) : 1;
}

/** The values moved away from their mean, so that methods for independent values give the mean its true error. */
export function asIndependent(values: readonly number[] & Pick<ItemValues, "designEffect">): readonly number[] {
  const { designEffect: effect = 1 } = values;
  if (effect === 1) return values;
  const centre = mean([...values]);
  return values.map((value) => centre + (value - centre) * Math.sqrt(effect));
}
