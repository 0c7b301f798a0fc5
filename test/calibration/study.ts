import { parsePlan } from "../../src/plan/read.js";
import { readWorkingCopy } from "../../src/registration/working-copy.js";

const { tiers } = readWorkingCopy(".");

export const tierOf = (name, change = (item) => item) => ({
  name,
  levels: ["O0", "O3"],
  items: tiers.get(name).map(change),
});

/** A plan with the default analysis, but for `analysis`. */
export const planWith = (seed = 0, analysis = {}) =>
  parsePlan(JSON.stringify({ title: "Calibration", seed, tiers: {}, refiners: {}, runs: {}, analysis }));
