import { present } from "../../base/collections.js";
import type { Level } from "../../base/vocabulary.js";
import { type Item, variablesOf } from "../../corpus/item.js";
import { LIST_SEPARATOR, type Place } from "../../numbers/keys.js";
import type { Cell } from "../../run/evidence/evidence.js";
import { fromPrimary, fromRuns, fromSetting, type NumberSource, together } from "../number-source.js";
import { producerOf } from "../row.js";
import { outcomeOf } from "../scores/failed-calls.js";
import { callsOf, namingBy, type ScoredTier } from "../scores/scored-tier.js";
import { armsOf, type ScoredRun, type Study } from "../study.js";

/** The item and level of a tier that the figures list. */
interface ListedItem {
  run: ScoredRun;
  tier: ScoredTier;
  item: Item;
  level: Level;
  isShown(cell: Cell): boolean;
  source: NumberSource;
  place: Place<"example">;
}

/** The plan's rule picks the item without looking at any reply, so that nobody can choose a flattering one. */
function* examples(study: Study): Generator<ListedItem> {
  for (const run of study.refineRuns) {
    for (const tier of run.tiers) {
      const lines = ({ difficulty, levels }: Item): number =>
        difficulty?.lines ?? levels[tier.levels[0] ?? ""]?.text.split("\n").length ?? 0;
      const byLength = tier.items.toSorted((a, b) => lines(a) - lines(b));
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

export const listedItems = producerOf("example", function* (study) {
  for (const { item, level, source, place } of examples(study)) {
    const truth = variablesOf(item)
      .map(({ name }) => name)
      .join(LIST_SEPARATOR);
    yield { place, source, n: null, values: { item: item.id, level, truth } };
  }
});

export const listedInputs = producerOf("example-input", function* (study) {
  for (const { run, tier, isShown, source, place } of examples(study)) {
    if (tier !== run.tiers[0]) continue;
    for (const condition of run.spec.conditions) {
      const code = run.calls.find((call) => call.condition === condition && isShown(call))?.input;
      yield { place: { ...place, condition }, source, n: null, values: { code } };
    }
  }
});

export const listedNames = producerOf("example-names", function* (study) {
  for (const { run, tier, item, isShown, source, place } of examples(study)) {
    for (const { arm, condition } of armsOf(run.spec)) {
      const call = callsOf(tier, { arm, condition }).find(({ cell }) => isShown(cell));
      if (!call) continue;
      const { pairs } = present(call.names.paired[tier.pairing]);
      const names = variablesOf(item).map(
        (_, index) => pairs.find((pair) => pair.variable === index && pair.own)?.name,
      );
      yield {
        place: { ...place, arm, condition },
        source: { ...together(source, fromPrimary(study, run, namingBy(tier.pairing, study.metric))), embedder: false },
        n: null,
        values: { names: names.map((name) => name ?? "-").join(LIST_SEPARATOR), outcome: outcomeOf(call.answer) },
      };
    }
  }
});
