import { sum } from "simple-statistics";
import { unique } from "../../base/collections.js";
import type { Pairing } from "../../base/vocabulary.js";
import { copyingNote } from "../floor/contrast.js";
import { storedChecks } from "../floor/sensitivity.js";
import { marginsOf, namesOf, RAW_INTACT } from "../scores/scored-tier.js";
import type { Study } from "../study.js";
import { pText, sentences } from "../wording.js";
import { decide } from "./deciding-tests.js";
import { type HypothesisVerdict, rule } from "./ruling.js";
import { armsIn, dataOf, type HypothesisData, isAblation, samplesOf, scoresAtStake, scoresIn } from "./samples.js";

/** A gain over the decompiler rewards common names, which a refiner can give without looking at its input. */
function chanceCaveat(study: Study, data: HypothesisData, verdict: HypothesisVerdict): string | false {
  if (study.plan.analysis.baseline === "chance" || verdict !== "confirmed" || isAblation(data.hypothesis.contrast))
    return false;
  const samples = samplesOf(study, data, "counted", marginsOf);
  if (samples.some(({ length }) => length < 2)) return false;
  const { verdict: overChance, ps } = decide(data.hypothesis, samples);
  const p = Math.max(...ps.map((test) => test.p));
  return (
    overChance !== verdict && `Measured against the refiner's own chance line, it would be ${overChance} (${pText(p)}).`
  );
}

function pairingCaveats(study: Study, data: HypothesisData, pairing: Pairing, verdict: HypothesisVerdict): string {
  const { hypothesis, tiers } = data;
  const { pairings } = study.plan.analysis;
  return sentences(
    copyingNote(tiers.flatMap((tier) => armsIn(hypothesis).flatMap((arm) => namesOf(tier, { ...arm, pairing })))),
    chanceCaveat(study, data, verdict),
    pairing !== pairings[0] && `The items have no sites, so the pairing is by ${pairing}.`,
    ...pairings.slice(pairings.indexOf(pairing) + 1).map((other) => {
      const ruling = rule(study, dataOf(study, hypothesis, other));
      return ruling.effect && ruling.verdict !== verdict && `Paired by ${other}, it would be ${ruling.verdict}.`;
    }),
  );
}

/** What a reader should know beside a verdict, as sentences. */
export function caveatsOf(study: Study, data: HypothesisData, verdict: HypothesisVerdict): string {
  const { hypothesis, method, terms } = data;
  const checks = hypothesis.tiers.flatMap((tier) => storedChecks(study, tier));
  const failedChecks = unique(checks.filter(({ status }) => status === "fail").map(({ name }) => name));
  const arms = armsIn(hypothesis);
  const scores = scoresAtStake(data);
  const failed = sum(scores.map((arm) => arm.failed));
  const compared = isAblation(hypothesis.contrast) ? arms : [RAW_INTACT, ...arms];
  const unscored = sum(terms.flatMap((term) => scoresIn(term, compared)).map((arm) => arm.unscored));
  return sentences(
    failedChecks.length > 0 && `Preflight checks that failed: ${failedChecks.join(", ")}.`,
    failed > 0 &&
      `${failed} of ${sum(scores.map(({ calls }) => calls))} calls gave no ${method.pairing ? "name" : "function"}.`,
    unscored > 0 && `Functions left out because the judge or instrument gave no score: ${unscored}.`,
    method.measure === "naming" && method.pairing && pairingCaveats(study, data, method.pairing, verdict),
  );
}
