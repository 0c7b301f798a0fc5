import { RAW_ARM } from "../../base/vocabulary.js";
import { ALL } from "../../numbers/keys.js";
import { isControl, refineRunOf } from "../text/labels.js";
import { floorsOf, scrambling } from "./floors.js";
import { INTACT, intactArms, type Lookup, type NumberRow, numberOf, textOf } from "./lookup.js";

/** The four things that a reader first wants to know of one refiner on one tier. Any but the first may be unmeasured. */
export interface Headline {
  at: { run: string; refiner: string; tier: string };
  intact: NumberRow<"naming">;
  /** Whether its names are shown to beat chance. */
  gains: boolean;
  /** The contrast that says how much of that gain is left after scrambling, and the scores after it. */
  floor?: { contrast: NumberRow<"contrast">; scrambled: NumberRow<"naming"> };
  recall?: NumberRow<"recall">;
  tests?: { refined: NumberRow<"correctness">; raw: NumberRow<"correctness"> };
}

/** In the plan's order, but models before controls. A re-execution is left to the tables. */
export function headlinesOf(numbers: Lookup): Headline[] {
  const floors = floorsOf(numbers);
  const arms = intactArms(numbers).filter(({ at }) => at.arm !== RAW_ARM && !numbers.row("run", at).reexecutes);
  const headlines = arms.map((intact): Headline => {
    const { run, arm, tier } = intact.at;
    const at = { run, refiner: arm, tier };
    const floor = floors.find((each) => each.at.run === run && each.at.refiner === arm && each.at.tier === tier);
    const contrast = floor && scrambling(floor);
    const tested = numbers
      .rows("correctness", { arm, tier, condition: INTACT, level: ALL })
      .find((row) => refineRunOf(numbers, row.at.run) === run);
    const beatsChance =
      (numberOf(intact["margin-low"]) ?? 1) > 0 && (numberOf(intact.p) ?? 1) < (numberOf(numbers.study.alpha) ?? 0.05);
    return {
      at,
      intact,
      // The floor's verdicts have their own test of this, and the words here must not contradict them.
      gains:
        contrast?.verdict && /^(no gain|dependent|equivalent)$/.test(textOf(contrast.verdict))
          ? textOf(contrast.verdict) !== "no gain"
          : beatsChance,
      floor: contrast && { contrast, scrambled: numbers.row("naming", { ...intact.at, condition: "scrambled" }) },
      recall: numbers.rows("recall", at)[0],
      tests: tested && { refined: tested, raw: numbers.row("correctness", { ...tested.at, arm: RAW_ARM }) },
    };
  });
  const order = numbers.rows("refiner").map(({ at }) => at.refiner);
  const rank = ({ at }: Headline): number =>
    order.indexOf(at.refiner) + (isControl(numbers, at.refiner) ? order.length : 0);
  return headlines.sort((a, b) => rank(a) - rank(b));
}
