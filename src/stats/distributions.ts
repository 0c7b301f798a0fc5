// The build bundles @stdlib into this file, so that users need not install its 200 small packages. Import it only here.
import incompleteGamma from "@stdlib/math-base-special-gammainc";
import cdfOfNormal from "@stdlib/stats-base-dists-normal-cdf";
import quantileOfNormal from "@stdlib/stats-base-dists-normal-quantile";
import cdfOfT from "@stdlib/stats-base-dists-t-cdf";
import quantileOfT from "@stdlib/stats-base-dists-t-quantile";

export const normalCdf = (z: number): number => cdfOfNormal(z, 0, 1);
export const normalQuantile = (probability: number): number => quantileOfNormal(probability, 0, 1);
export const tCdf = (t: number, freedom: number): number => cdfOfT(t, freedom);
export const tQuantile = (probability: number, freedom: number): number => quantileOfT(probability, freedom);
/** The upper tail, computed directly: one minus the CDF would round every p under 1e-16 to zero. */
export const chiSquareTail = (x: number, freedom: number): number => incompleteGamma(x / 2, freedom / 2, true, true);
