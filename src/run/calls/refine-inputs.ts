import { applyCondition, assertMeaningful } from "../../ablation/ablate.js";
import { ablateCallees } from "../../ablation/callees.js";
import { checkManipulation, type ManipulationCheck } from "../../ablation/check.js";
import { present, range } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { seededRandom } from "../../base/random.js";
import { type Level, RAW_ARM } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import { DEFAULT_DIALECT, DIALECTS } from "../../decompilers/dialect.js";
import { wantsCallees } from "../../plan/prompt.js";
import type { RefineRunSpec } from "../../plan/schema.js";
import type { ShownCode } from "../evidence/rows.js";

/**
 * A tier's text under each condition, with each condition's check. Each text is seeded by its own item, level,
 * condition and draw, so adding an item changes no other input, and every refiner and run gets the same bytes. If
 * `prompt` asks for the callees, each text comes with theirs.
 */
export function ablateTier(
  seed: number,
  { conditions, draws }: Pick<RefineRunSpec, "conditions" | "draws">,
  levels: readonly Level[],
  items: readonly Item[],
  prompt = "",
): { inputs: (ShownCode & { text: string })[]; manipulation: ManipulationCheck[] } {
  const drawn = items.flatMap(({ tier, id, levels: views }) =>
    levels.flatMap((level) => {
      const { text: intact, dialect, callees } = present(views[level]);
      const own = DIALECTS[dialect ?? DEFAULT_DIALECT];
      if (wantsCallees(prompt) && !callees) {
        throw new InputError(
          `The prompt holds {{callees}}, but the callees of ${tier}/${id} at ${level} are not known. Only an item that comes from a binary has them.`,
        );
      }
      const called = wantsCallees(prompt) ? callees?.map(({ text }) => text.trim()).join("\n\n") : undefined;
      return conditions.flatMap((condition) => {
        assertMeaningful(condition, own, `The level ${level} of ${tier}`);
        const earlier: string[] = [];
        return range(condition === "intact" ? 1 : draws).map((draw) => {
          const random = seededRandom(seed, id, level, condition, draw);
          const text = applyCondition(intact, condition, random, dialect && DIALECTS[dialect], earlier);
          earlier.push(text);
          const input = { arm: RAW_ARM, tier, item: id, level, condition, draw, repeat: 0, text };
          if (called === undefined) return { intact, dialect, input };
          const ownRandom = seededRandom(seed, id, level, condition, draw, "callees");
          const ablated = ablateCallees(called, { intact, input: text, dialect: own }, condition, ownRandom);
          return { intact, dialect, input: { ...input, callees: ablated } };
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
