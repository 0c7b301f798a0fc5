import type { Ablation } from "../condition.js";
import { judgeAllSurvive, observeRenaming } from "../renaming.js";

export const intact: Ablation = {
  transform: (text) => text,
  observe: (input) => observeRenaming(input, () => (input.ablated === input.intact ? undefined : "changed the text")),
  judge: judgeAllSurvive,
};
