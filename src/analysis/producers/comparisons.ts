import type { Condition } from "../../ablation/catalog.js";
import type { Level } from "../../base/vocabulary.js";
import type { Place } from "../../numbers/keys.js";
import { cellId } from "../../run/evidence/evidence.js";
import { mdeOf, sdOf } from "../estimates.js";
import { contrastGrid, contrastsOf } from "../floor/contrast.js";
import { floorOf } from "../floor/findings.js";
import { fromPrimary, fromRuns, fromSetting, together } from "../number-source.js";
import { pairedValues, producerOf } from "../row.js";
import { atLevels, type Grid, itemMeans, minus } from "../scores/grid.js";
import { commonLevels, plannedGains } from "../scores/scored-tier.js";
import { type RefinedTier, refinedTiers, type Study } from "../study.js";
import { yesOrNo } from "../wording.js";

/** Two refiners on one tier, or a refiner and its re-execution, with the levels and conditions that both ran. */
interface ArmPair {
  first: RefinedTier;
  other: RefinedTier;
  relation: "refiners" | "re-execution";
  levels: Level[];
  conditions: Condition[];
  prompts: number;
  /** How many of the prompts differ, or went to one arm only. */
  unequal: number;
  place: Place<"pair">;
}

/** A re-execution is compared only with its original. Any other two refiners on a tier are compared. */
function relationOf(first: RefinedTier, other: RefinedTier): ArmPair["relation"] | undefined {
  if (other.run.spec.reexecutes === first.run.name) return first.refiner === other.refiner ? "re-execution" : undefined;
  return first.run.spec.reexecutes || other.run.spec.reexecutes ? undefined : "refiners";
}

function* armPairs(study: Study): Generator<ArmPair> {
  const sides = [...refinedTiers(study)];
  for (const [index, first] of sides.entries()) {
    for (const other of sides.slice(index + 1).filter(({ tier }) => tier.name === first.tier.name)) {
      const relation = relationOf(first, other);
      const levels = commonLevels([first.tier, other.tier]);
      const conditions = first.run.spec.conditions.filter((it) => other.run.spec.conditions.includes(it));
      if (!relation || levels.length === 0 || conditions.length === 0) continue;
      const prompts = ({ run, refiner, tier }: RefinedTier): Map<string, string> =>
        new Map(
          run.calls
            .filter((call) => call.arm === refiner && call.tier === tier.name && call.repeat === 0)
            .filter((call) => levels.includes(call.level) && conditions.includes(call.condition))
            .map((call) => [cellId({ ...call, arm: "" }), call.promptDigest]),
        );
      const [ours, theirs] = [prompts(first), prompts(other)];
      const cells = new Set([...ours.keys(), ...theirs.keys()]);
      const unequal = [...cells].filter((cell) => ours.get(cell) !== theirs.get(cell)).length;
      const place = { ...first.place, "other-run": other.run.name, "other-refiner": other.refiner };
      yield { first, other, relation, levels, conditions, prompts: cells.size, unequal, place };
    }
  }
}

export const pairedArms = producerOf("pair", function* (study) {
  for (const { first, other, relation, levels, prompts, unequal, place } of armPairs(study)) {
    const basis =
      unequal === 0
        ? `All ${prompts} prompts at ${levels.join(", ")} are byte-identical.`
        : `${unequal} of ${prompts} prompts differ or went to one arm only, so the arms are not paired.`;
    const values = { relation, paired: yesOrNo(unequal === 0), basis };
    yield { place, source: fromRuns(first.run, other.run), n: first.tier.items.length, values };
  }
});

export const pairedComparisons = producerOf("comparison", function* (study) {
  for (const { first, other, relation, levels, conditions, unequal, place } of armPairs(study)) {
    if (unequal > 0) continue;
    const { primary } = first;
    const again = relation === "re-execution";
    const floors = again ? [first, other].map(({ run, refiner }) => floorOf(study, run, refiner, primary)) : [];
    for (const quantity of [...(conditions.includes("intact") ? ["gain" as const] : []), ...contrastsOf(conditions)]) {
      const gridFor = ({ tier, refiner: arm }: RefinedTier): Grid =>
        atLevels(
          quantity === "gain"
            ? plannedGains(tier, { ...primary, arm, condition: "intact" })
            : contrastGrid(tier, { ...primary, arm, contrast: quantity }),
          levels,
        );
      const grids = [gridFor(first), gridFor(other)] as const;
      const differences = itemMeans(minus(...grids));
      const [before, after] = grids.map((grid) => mdeOf(study.plan, sdOf(itemMeans(grid)), grid.size, "normal"));
      const [was, is] = floors.map((floor) =>
        floor.find(({ tier, query }) => tier.name === first.tier.name && query.contrast === quantity),
      );
      yield {
        place: { ...place, quantity },
        source: together(fromPrimary(study, first.run, primary), fromRuns(other.run), fromSetting(study, "baseline")),
        n: differences.length,
        values: {
          ...pairedValues(study, differences),
          ...(again && { "mde-ratio": before && after ? after / before : null }),
          verdicts: was && { value: was.verdict === is?.verdict ? "agree" : "differ", source: was.verdictSource },
        },
      };
    }
  }
});
