import { max, mean, min } from "simple-statistics";
import { type Item, MEASURES } from "../../corpus/item.js";
import { standingOf } from "../../registration/standing.js";
import { mannWhitneyU } from "../../stats/mann-whitney.js";
import { manifestPath } from "../../study/paths.js";
import type { Rows } from "../row.js";
import { fromRuns, type Source, type Study, together } from "../study.js";
import { sdOf } from "../summary.js";

function sealedTiers(study: Study): { tier: string; items: Item[]; source: Source }[] {
  return Object.keys(study.plan.tiers).flatMap((tier) => {
    const items = study.corpus.get(tier) ?? [];
    const standing = standingOf(study.history, ({ files }) => files[manifestPath(tier)]);
    return items.length > 0 ? [{ tier, items, source: { ...fromRuns(), standing } }] : [];
  });
}

export function* tierDifficulty(study: Study): Rows<"difficulty"> {
  for (const { tier, items, source } of sealedTiers(study)) {
    for (const measure of MEASURES) {
      const values = items.map(({ difficulty }) => difficulty[measure]);
      yield { place: { tier, measure }, source, n: items.length, values: { mean: mean(values), sd: sdOf(values) } };
    }
  }
}

export function* difficultyMatching(study: Study): Rows<"matching"> {
  const [reference, ...later] = sealedTiers(study);
  if (!reference) return;
  for (const { tier, items, source } of later) {
    for (const measure of MEASURES) {
      const base = reference.items.map(({ difficulty }) => difficulty[measure]);
      const values = items.map(({ difficulty }) => difficulty[measure]);
      const [least, most] = [min(base), max(base)];
      yield {
        place: { reference: reference.tier, tier, measure },
        source: together(reference.source, source),
        n: items.length,
        values: {
          difference: mean(values) - mean(base),
          overlap: values.filter((value) => value >= least && value <= most).length / values.length,
          p: mannWhitneyU(base, values).p,
        },
      };
    }
  }
}
