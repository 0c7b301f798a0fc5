import { hasSource } from "../../corpus/item.js";
import { LIST_SEPARATOR } from "../../numbers/keys.js";
import type { Cell } from "../../run/evidence/evidence.js";
import type { Rows } from "../row.js";
import { armsOf, fromPrimary, fromRuns, fromSetting, type Study, together } from "../study.js";

/** The registered rule looks at the items alone, never at a reply. */
function* examples(study: Study) {
  for (const run of study.refineRuns) {
    for (const tier of run.tiers) {
      const byLength = tier.items.filter(hasSource).toSorted((a, b) => a.difficulty.lines - b.difficulty.lines);
      const item = study.plan.analysis.listing === "first" ? tier.items[0] : byLength[(byLength.length - 1) >> 1];
      const [level] = tier.levels;
      if (!item || !level) continue;
      const isShown = (cell: Cell): boolean =>
        cell.tier === tier.name && cell.item === item.id && cell.level === level && cell.draw + cell.repeat === 0;
      const source = together(fromRuns(run), fromSetting(study, "listing"));
      yield { run, tier, item, level, isShown, source, place: { run: run.name, tier: tier.name } };
    }
  }
}

export function* listedItems(study: Study): Rows<"example"> {
  for (const { item, level, source, place } of examples(study)) {
    const truth = item.variables.map(({ name }) => name).join(LIST_SEPARATOR);
    yield { place, source, n: null, values: { item: item.id, level, truth } };
  }
}

export function* listedInputs(study: Study): Rows<"example-input"> {
  for (const { run, tier, isShown, source, place } of examples(study)) {
    if (tier !== run.tiers[0]) continue;
    for (const condition of run.spec.conditions) {
      const code = run.calls.find((call) => call.condition === condition && isShown(call))?.input;
      yield { place: { ...place, condition }, source, n: null, values: { code } };
    }
  }
}

export function* listedNames(study: Study): Rows<"example-names"> {
  for (const { run, tier, item, isShown, source, place } of examples(study)) {
    for (const { arm, condition } of armsOf(run.spec)) {
      const answer = tier.answers(arm, condition).find(isShown);
      if (!answer) continue;
      const { pairs } = answer.pairings[tier.pairing];
      const names = item.variables.map((_, index) => pairs.find((pair) => pair.variable === index && pair.own)?.name);
      yield {
        place: { ...place, arm, condition },
        source: { ...together(source, fromPrimary(study, run, tier.pairing)), embedder: false },
        n: null,
        values: { names: names.map((name) => name ?? "-").join(LIST_SEPARATOR), outcome: answer.outcome },
      };
    }
  }
}
