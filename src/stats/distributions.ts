// The build bundles @stdlib into this file, so that users need not install its 200 small packages. Import it only here.
import cdfOfNormal from "@stdlib/stats-base-dists-normal-cdf";
import quantileOfNormal from "@stdlib/stats-base-dists-normal-quantile";
import cdfOfT from "@stdlib/stats-base-dists-t-cdf";
import quantileOfT from "@stdlib/stats-base-dists-t-quantile";

export const normalCdf = (z: number): number => cdfOfNormal(z, 0, 1);
export const normalQuantile = (probability: number): number => quantileOfNormal(probability, 0, 1);
export const tCdf = (t: number, freedom: number): number => cdfOfT(t, freedom);
export const tQuantile = (probability: number, freedom: number): number => quantileOfT(probability, freedom);
