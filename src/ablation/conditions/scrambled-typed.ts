import { groupBy, present } from "../../base/collections.js";
import { ghidraNameKind } from "../../decompilers/ghidra/names.js";
import type { Ablation } from "../condition.js";
import { foreignName, observeRenaming, pick, type Renaming, renameSynthetic } from "../renaming.js";
import { formatShare, rates } from "../survival.js";

/** `iVar`, `pcVar`, `local`, `param`, `FUN`, `DAT` ... Names with no prefix, such as `__ptr`, form one class. */
function prefixClass(name: string): string {
  return ghidraNameKind(name) ? (/[A-Za-z]*_?Var|[A-Za-z]+/.exec(name)?.[0] ?? "") : "";
}

function crossedClass({ before, after }: Renaming): string | undefined {
  const at = before.findIndex((name, place) => prefixClass(name) !== prefixClass(after[place] ?? ""));
  return at < 0 ? undefined : `replaced ${before[at]} by ${after[at]}, of another class`;
}

/** Scrambling within each prefix class. Small functions have mostly classes of one, so it has no pass mark. */
export const scrambledTyped: Ablation = {
  transform: (text, random) =>
    renameSynthetic(text, (names) => {
      const classes = groupBy(names, prefixClass);
      return (name) => pick(present(classes.get(prefixClass(name))), random);
    }),
  observe: (input) =>
    observeRenaming(input, (renaming) => foreignName(renaming) ?? crossedClass(renaming), prefixClass),
  judge({ survival: tier }) {
    const { survival, chance } = rates(tier);
    return { status: "reported", detail: `survival ${formatShare(survival)}, chance ${formatShare(chance)}` };
  },
};
