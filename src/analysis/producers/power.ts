import type { Contrast } from "../../ablation/catalog.js";
import { unique } from "../../base/collections.js";
import { ALL } from "../../numbers/keys.js";
import { itemsNeeded } from "../../stats/power.js";
import { smallestSignedRankP } from "../../stats/signed-rank.js";
import { planningSd, sdOf } from "../estimates.js";
import { contrastGrid, contrastsOf, itemContrasts } from "../floor/contrast.js";
import { marginFor } from "../floor/floor-verdict.js";
import { fromChoice, fromPrimary, fromSetting, type NumberSource, together } from "../number-source.js";
import { mdeValues, precisionValues, producerOf } from "../row.js";
import { itemMeans, ofItems } from "../scores/grid.js";
import { subsetItems } from "../scores/scored-tier.js";
import { type RefinedTier, refinedTiers, type Study } from "../study.js";

/** The sizes of the paper's Table 6, and two that a generated tier can reach. */
const PROJECTED_SIZES = [6, 10, 12, 50, 200];

export const subsetContrasts = producerOf("subset", function* (study) {
  for (const { run, refiner, tier, primary, place } of refinedTiers(study)) {
    for (const [subset, rule] of Object.entries(study.plan.subsets)) {
      const items = subsetItems(rule, tier);
      const chosen = fromChoice(study, ({ subsets }) => subsets[subset]);
      for (const contrast of items.size > 0 ? contrastsOf(run.spec.conditions) : []) {
        const grid = contrastGrid(tier, { ...primary, arm: refiner, contrast });
        const differences = itemMeans(ofItems(grid, items));
        yield {
          place: { ...place, subset, contrast },
          source: together(fromPrimary(study, run, primary), chosen),
          n: differences.length,
          values: precisionValues(study, differences),
        };
      }
    }
  }
});

/** The contrast whose power is reported for one refiner and tier. */
interface PowerBasis {
  place: RefinedTier["place"];
  contrast: Contrast;
  /** Its differences on the whole tier. */
  whole: number[];
  /** The equivalence margin in units of the score. */
  margin: number | undefined;
  /** Its differences on the smallest subset that has two or more, or else on the whole tier. */
  pilot: { name: string; differences: number[] };
  /** What the choice of `pilot` rests on. */
  chosen: NumberSource;
  source: NumberSource;
}

function* powerBases(study: Study): Generator<PowerBasis> {
  for (const { run, refiner, tier, primary, place } of refinedTiers(study)) {
    const contrasts = contrastsOf(run.spec.conditions);
    const contrast = contrasts.includes("both") ? "both" : contrasts[0];
    if (!contrast) continue;
    const grid = contrastGrid(tier, { ...primary, arm: refiner, contrast });
    const whole = itemMeans(grid);
    const [pilot = { name: ALL, differences: whole }] = Object.entries(study.plan.subsets)
      .map(([name, rule]) => ({ name, differences: itemMeans(ofItems(grid, subsetItems(rule, tier))) }))
      .filter(({ differences }) => differences.length > 1)
      .sort((a, b) => a.differences.length - b.differences.length);
    const chosen = fromChoice(study, ({ subsets }) => pilot.name === ALL || subsets[pilot.name]);
    const margin = marginFor(study.plan.analysis, itemContrasts(tier, { ...primary, arm: refiner, contrast }));
    yield { place, contrast, whole, margin, pilot, chosen, source: fromPrimary(study, run, primary) };
  }
}

export const realisedPower = producerOf("power", function* (study) {
  const { alpha } = study.plan.analysis;
  for (const { place, contrast, whole, margin, pilot, chosen, source } of powerBases(study)) {
    const sd = planningSd(whole);
    yield {
      place,
      source,
      n: whole.length,
      values: {
        contrast,
        ...mdeValues(study, sd, whole.length),
        "smallest-p": smallestSignedRankP(whole.length),
        "items-needed": {
          value: sd && margin ? itemsNeeded(sd, margin, alpha) : null,
          source: fromSetting(study, "margin", "margin_share", "alpha"),
        },
        pilot: { value: pilot.name, source: chosen },
        "pilot-sd": { value: sdOf(pilot.differences), source: chosen, n: pilot.differences.length },
      },
    };
  }
});

export const projectedPower = producerOf("projection", function* (study) {
  for (const { place, pilot, chosen, source } of powerBases(study)) {
    const n = pilot.differences.length;
    const sd = sdOf(pilot.differences);
    for (const size of sd ? unique([n, ...PROJECTED_SIZES]).sort((a, b) => a - b) : []) {
      yield {
        place: { ...place, size: String(size) },
        source: together(source, chosen),
        n,
        values: { ...mdeValues(study, sd, size), "smallest-p": smallestSignedRankP(size) },
      };
    }
  }
});
