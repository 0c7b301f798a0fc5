import { present } from "../../base/collections.js";
import type { Ablation, Random } from "../condition.js";
import {
  foreignName,
  judgeAllSurvive,
  mergedNames,
  observeRenaming,
  type Renaming,
  renameSynthetic,
} from "../renaming.js";

/** Uniform over all permutations but the identity, so a single name may keep its place. */
function permute(names: readonly string[], random: Random): string[] {
  const order = [...names];
  while (names.length > 1 && order.every((name, at) => name === names[at])) {
    for (let last = order.length - 1; last > 0; last--) {
      const other = Math.floor(random() * (last + 1));
      [order[last], order[other]] = [present(order[other]), present(order[last])];
    }
  }
  return order;
}

function leftAlone({ before, after }: Renaming): string | undefined {
  return new Set(before).size > 1 && before.every((name, at) => name === after[at]) ? "renamed nothing" : undefined;
}

/** One permutation of the synthetic identifiers: type prefixes mislead, and dataflow is whole. */
export const alpha: Ablation = {
  transform: (text, random) =>
    renameSynthetic(text, (names) => {
      const images = new Map(permute(names, random).map((image, at) => [names[at], image]));
      return (name) => present(images.get(name));
    }),
  observe: (input) =>
    observeRenaming(input, (renaming) => foreignName(renaming) ?? mergedNames(renaming) ?? leftAlone(renaming)),
  judge: judgeAllSurvive,
};
