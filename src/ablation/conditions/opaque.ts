import { present } from "../../base/collections.js";
import type { Ablation } from "../condition.js";
import { judgeAllSurvive, mergedNames, observeRenaming, type Renaming, renameSynthetic } from "../renaming.js";

function tellingName({ after }: Renaming): string | undefined {
  const name = after.find((each) => !/^v\d+$/.test(each));
  return name === undefined ? undefined : `left the name ${JSON.stringify(name)}`;
}

/** `v1`, `v2` ... in order of first appearance: prefixes are gone rather than misleading, and dataflow is whole. */
export const opaque: Ablation = {
  transform: (text) =>
    renameSynthetic(text, (names) => {
      const numbers = new Map(names.map((name, at) => [name, at + 1]));
      return (name) => `v${present(numbers.get(name))}`;
    }),
  observe: (input) => observeRenaming(input, (renaming) => tellingName(renaming) ?? mergedNames(renaming)),
  judge: judgeAllSurvive,
};
