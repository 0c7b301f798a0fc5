import { mean } from "simple-statistics";
import { rateForSuccesses, signFlipP } from "../../stats/sign-flip.js";
import { pText, sentences } from "../wording.js";
import { excessOf, type ItemSigns, type Sign } from "./signs.js";

export type RecallVerdict = "recalls" | "no recall found" | "inconclusive";

/** One sign over the items of a tier, each of which counts once. */
export interface TierSign extends Sign {
  p: number;
  items: number;
}

export interface RecallFinding {
  verdict: RecallVerdict;
  basis: string;
  reverts?: TierSign;
  collapses?: TierSign;
  /** The least share of items that, by reverting all their twins, would give `recalls` four times out of five. */
  detectable: number | null;
}

function overItems(signs: readonly Sign[]): TierSign | undefined {
  if (signs.length === 0) return undefined;
  const [rate, chance] = [mean(signs.map((sign) => sign.rate)), mean(signs.map((sign) => sign.chance))];
  return { rate, chance, p: signFlipP(signs.map(excessOf)), items: signs.length };
}

/** Lets ever more items revert, and keeps what the others' replies count against recall, until the test rejects. */
function detectableRate(items: readonly ItemSigns[], level: number): number | null {
  const rejectsWith = (reverting: number): boolean => {
    const excesses = items.map(({ reverts, chanceIfDropped }, index) =>
      index < reverting ? 1 - chanceIfDropped : Math.min(0, excessOf(reverts)),
    );
    return signFlipP(excesses) < level;
  };
  if (!rejectsWith(items.length)) return null;
  let [tooFew, enough] = [0, items.length];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    [tooFew, enough] = rejectsWith(middle) ? [tooFew, middle] : [middle, enough];
  }
  return rateForSuccesses(enough, items.length);
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function describe(what: string, { rate, chance, p }: TierSign): string {
  return `${what} ${percent(rate)} of the twins, against ${percent(chance)} by chance (${pText(p)}).`;
}

/** Either sign is enough, so each is tested at half of `alpha`. */
export function recallFinding(items: readonly ItemSigns[], alpha: number): RecallFinding {
  const reverts = overItems(items.map((item) => item.reverts));
  const collapses = overItems(items.flatMap((item) => item.collapses ?? []));
  const detectable = detectableRate(items, alpha / 2);
  const evidence = sentences(
    reverts && describe("Replies had the original's value in", reverts),
    collapses && describe("They lost most of the source's names in", collapses),
  );
  const found = (verdict: RecallVerdict, reason: string | false): RecallFinding => {
    return { verdict, basis: sentences(evidence, reason), reverts, collapses, detectable };
  };
  if ([reverts, collapses].some((sign) => sign && sign.p < alpha / 2)) return found("recalls", false);
  if (detectable === null) return found("inconclusive", `Too few items have a twin (${items.length}) to show recall.`);
  const outcomes = items.flatMap((item) => item.outcomes);
  if (outcomes.filter((outcome) => outcome === "neither").length > outcomes.length / 2) {
    return found("inconclusive", "Most replies have neither value, so they show little either way.");
  }
  return found("no recall found", `Reverts in ${percent(detectable)} of the items would probably have been found.`);
}
