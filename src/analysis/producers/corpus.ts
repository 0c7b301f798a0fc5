import { mean } from "simple-statistics";
import { DIFFICULTY_MEASURES, hasSource, type SourcedItem } from "../../corpus/item.js";
import { matchDifficulty } from "../../corpus/source/match.js";
import { standingOf } from "../../registration/standing.js";
import { manifestPath } from "../../study/paths.js";
import { sdOf } from "../estimates.js";
import { fromRuns, type NumberSource, together } from "../number-source.js";
import type { Rows } from "../row.js";
import type { Study } from "../study.js";

function sealedTiers(study: Study): { tier: string; items: SourcedItem[]; source: NumberSource }[] {
  return Object.keys(study.plan.tiers).flatMap((tier) => {
    const items = study.corpus.get(tier)?.filter(hasSource) ?? [];
    const standing = standingOf(study.history, ({ files }) => files[manifestPath(tier)]);
    return items.length > 0 ? [{ tier, items, source: { ...fromRuns(), standing } }] : [];
  });
}

export function* tierDifficulty(study: Study): Rows<"difficulty"> {
  for (const { tier, items, source } of sealedTiers(study)) {
    for (const measure of DIFFICULTY_MEASURES) {
      const values = items.map(({ difficulty }) => difficulty[measure]);
      yield { place: { tier, measure }, source, n: items.length, values: { mean: mean(values), sd: sdOf(values) } };
    }
  }
}

export function* difficultyMatching(study: Study): Rows<"matching"> {
  const [reference, ...later] = sealedTiers(study);
  if (!reference) return;
  const difficultyOf = (items: SourcedItem[]) => items.map(({ difficulty }) => difficulty);
  for (const { tier, items, source } of later) {
    for (const match of matchDifficulty(difficultyOf(reference.items), difficultyOf(items))) {
      yield {
        place: { reference: reference.tier, tier, measure: match.measure },
        source: together(reference.source, source),
        n: items.length,
        values: { difference: match.tier.mean - match.reference.mean, overlap: match.overlap, p: match.p },
      };
    }
  }
}
