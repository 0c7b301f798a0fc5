import { applyCondition } from "../../ablation/ablate.js";
import { checkManipulation, type ManipulationCheck } from "../../ablation/check.js";
import { present, range } from "../../base/collections.js";
import { seededRandom } from "../../base/random.js";
import { type Level, RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import { DIALECTS } from "../../decompilers/dialect.js";
import type { RefineRunSpec } from "../../plan/schema.js";
import type { ShownCode } from "../evidence/rows.js";

/**
 * A tier's text under each condition, with each condition's check. Each text is seeded by its own item, level,
 * condition and draw, so adding an item changes no other input, and every refiner and run gets the same bytes.
 */
export function ablateTier(
  seed: number,
  { conditions, draws }: Pick<RefineRunSpec, "conditions" | "draws">,
  levels: readonly Level[],
  items: readonly Item[],
): { inputs: (ShownCode & { text: string })[]; manipulation: ManipulationCheck[] } {
  const drawn = items.flatMap(({ tier, id, levels: views }) =>
    levels.flatMap((level) => {
      const { text: intact, dialect } = present(views[level]);
      return conditions.flatMap((condition) => {
        const earlier: string[] = [];
        return range(condition === "intact" ? 1 : draws).map((draw) => {
          const random = seededRandom(seed, id, level, condition, draw);
          const text = applyCondition(intact, condition, random, dialect && DIALECTS[dialect], earlier);
          earlier.push(text);
          return { intact, dialect, input: { arm: RAW_ARM, tier, item: id, level, condition, draw, repeat: 0, text } };
        });
      });
    }),
  );
  const manipulation = conditions.map((condition) =>
    checkManipulation(
      condition,
      drawn
        .filter(({ input }) => input.condition === condition)
        .map(({ intact, dialect, input }) => ({ intact, dialect, ablated: input.text })),
      seededRandom(seed, "manipulation", condition),
    ),
  );
  return { inputs: drawn.map(({ input }) => input), manipulation };
}
