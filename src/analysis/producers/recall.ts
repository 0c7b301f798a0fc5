import { LIST_SEPARATOR } from "../../numbers/keys.js";
import { TWIN_OUTCOMES } from "../../scoring/recall/twin-outcome.js";
import { wilsonInterval } from "../../stats/interval.js";
import { fromRuns, fromSetting } from "../number-source.js";
import { signsOn } from "../recall/tier-signs.js";
import { recallFinding } from "../recall/verdict.js";
import { producerOf, type Qualified, tally } from "../row.js";
import { refinedTiers } from "../study.js";

export const recallVerdicts = producerOf("recall", function* (study) {
  for (const { run, refiner, tier, place } of refinedTiers(study)) {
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
        recalled: recalled.length,
        items: recalled.join(LIST_SEPARATOR),
      },
    };
  }
});
