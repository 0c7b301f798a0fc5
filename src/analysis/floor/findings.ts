import { holm } from "../../stats/holm.js";
import { wilcoxonSignedRank } from "../../stats/signed-rank.js";
import { chanceP, type TierWithChance } from "../chance/chance-lines.js";
import { fromNaming, fromSetting, type NumberSource, together } from "../number-source.js";
import { itemMeans } from "../scores/grid.js";
import { type NamingMethod, namesOf, scoresOf } from "../scores/scored-tier.js";
import type { ScoredRun, Study } from "../study.js";
import { type ContrastQuery, contrastGrid, contrastsOf, copyingNote, sidesOf } from "./contrast.js";
import { type FloorFacts, type FloorRuling, floorVerdict } from "./floor-verdict.js";
import { sensitivityOf, storedChecks } from "./sensitivity.js";

/** One contrast on one tier, with its verdict. */
export interface FloorFinding extends FloorFacts, FloorRuling {
  tier: TierWithChance;
  query: ContrastQuery;
  verdictSource: NumberSource;
}

/** A refiner's contrasts on all the tiers of a run. Holm's adjustment is made over all of them. */
export function floorOf(study: Study, run: ScoredRun, arm: string, method: NamingMethod): FloorFinding[] {
  const { analysis } = study.plan;
  const measured = run.tiers.flatMap((tier) => {
    const { sensitive, source } = sensitivityOf(study, tier, method);
    const checks = storedChecks(study, tier.name);
    return contrastsOf(run.spec.conditions).map((contrast) => {
      const query = { ...method, arm, contrast };
      const sides = sidesOf(query);
      return {
        tier,
        query,
        differences: itemMeans(contrastGrid(tier, query)),
        complete: itemMeans(contrastGrid(tier, query, "complete")),
        failedCalls: sides.map((side) => scoresOf(tier, side)),
        copying: copyingNote(sides.flatMap((side) => namesOf(tier, side))),
        aboveChance: (chanceP(tier, sides[0]) ?? 1) < analysis.alpha,
        sensitive,
        negativeControlFailed: checks.some(({ name, status }) => name === "negative-control" && status === "fail"),
        verdictSource: together(fromNaming(study, run, method), fromSetting(study, "alpha", "margin"), source),
      };
    });
  });
  const tested = measured.filter(({ differences }) => differences.length > 0);
  const adjusted = holm(tested.map(({ differences }) => wilcoxonSignedRank(differences).p));
  return measured.map((found) => {
    const facts = { ...found, adjustedP: adjusted[tested.indexOf(found)] ?? 1 };
    return { ...facts, ...floorVerdict(analysis, facts) };
  });
}
