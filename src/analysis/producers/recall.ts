import { TWIN_OUTCOMES } from "../../base/vocabulary.js";
import { LIST_SEPARATOR } from "../../numbers/keys.js";
import { wilsonInterval } from "../../stats/interval.js";
import { fromRuns, fromSetting } from "../number-source.js";
import { signsOn } from "../recall/tier-signs.js";
import { recallFinding } from "../recall/verdict.js";
import { producerOf, type Qualified, tally } from "../row.js";
import { type RefinedTier, refinedTiers, runsOfKind, type Study } from "../study.js";

/** How the replies to twins behaved, in the first execute run that had them. It does not bear on the verdict. */
function behaviourValues(study: Study, { run, refiner, tier }: RefinedTier): Record<string, Qualified> {
  const executed = runsOfKind(study, "execute").find(
    ({ spec }) => spec.of === run.name && spec.conditions.includes("twin"),
  );
  if (!executed) return {};
  const outcomes = executed.executions.flatMap(({ arm, tier: name, twin }) =>
    twin && arm === refiner && name === tier.name ? (twin.outcome ?? "undecided") : [],
  );
  const counts = tally(outcomes, [...TWIN_OUTCOMES, "undecided"], (outcome, kind) => outcome === kind);
  const rest = { n: outcomes.length, source: fromRuns(executed) };
  return Object.fromEntries(Object.entries(counts).map(([kind, value]) => [`behaviour-${kind}`, { value, ...rest }]));
}

export const recallVerdicts = producerOf("recall", function* (study) {
  for (const refined of refinedTiers(study)) {
    const { run, refiner, tier, place } = refined;
    if (!run.spec.conditions.includes("twin")) continue;
    const items = signsOn(tier, refiner);
    const { verdict, basis, reverts, collapses, detectable } = recallFinding(items, study.plan.analysis.alpha);
    const atAlpha = (value: Qualified["value"]): Qualified => ({ value, source: fromSetting(study, "alpha") });
    const ofCollapses = (key: "rate" | "chance" | "p"): Qualified | undefined =>
      collapses && { value: collapses[key], n: collapses.items };
    const outcomes = items.flatMap((item) => item.outcomes);
    const counts = Object.entries(tally(outcomes, TWIN_OUTCOMES, (outcome, kind) => outcome === kind));
    const recalled = items.filter(({ isRecalled }) => isRecalled).map(({ id }) => id);
    yield {
      place,
      source: fromRuns(run),
      n: items.length,
      values: {
        verdict: atAlpha(verdict),
        basis: atAlpha(basis),
        ...Object.fromEntries(counts.map(([kind, value]) => [kind, { value, n: outcomes.length }])),
        rate: reverts?.rate ?? null,
        ...(reverts && wilsonInterval(reverts.rate * items.length, items.length)),
        chance: reverts?.chance,
        p: reverts?.p,
        detectable: atAlpha(detectable),
        "collapse-rate": ofCollapses("rate"),
        "collapse-chance": ofCollapses("chance"),
        "collapse-p": ofCollapses("p"),
        ...behaviourValues(study, refined),
        recalled: recalled.length,
        items: recalled.join(LIST_SEPARATOR),
      },
    };
  }
});
