import { present } from "../../base/collections.js";
import type { Ablation } from "../ablation.js";
import { checkAllSurvive, checkRenaming, mergedNamesFault, type Renaming, renameSynthetic } from "../renaming.js";

function keptNameFault({ after }: Renaming): string | undefined {
  const name = after.find((each) => !/^v\d+$/.test(each));
  return name === undefined ? undefined : `left the name ${JSON.stringify(name)}`;
}

/** `v1`, `v2` ... in order of first appearance: type prefixes are gone, and all uses of a name stay linked. */
export const opaque = {
  name: "opaque",
  description: "identifiers replaced by v1, v2 and so on",
  order: 5,
  renames: true,
  keepsLinks: true,
  contrasts: [{ name: "prefix-removal", from: "intact" }],
  transform: (intact) =>
    renameSynthetic(intact, (names) => {
      const numbers = new Map(names.map((name, at) => [name, at + 1]));
      return (name) => `v${present(numbers.get(name))}`;
    }),
  checkInput: (intact, ablated) =>
    checkRenaming(intact, ablated, (renaming) => keptNameFault(renaming) ?? mergedNamesFault(renaming)),
  checkTier: checkAllSurvive,
} as const satisfies Ablation;
