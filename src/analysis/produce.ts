import { groupBy, present } from "../base/collections.js";
import { shortDigest } from "../base/digest.js";
import { type Progress, silent } from "../base/progress.js";
import type { Entry, Value } from "../numbers/entry.js";
import { FAMILIES, type Family, type FamilyName, type Kind, keyOf, type StatisticOf } from "../numbers/keys.js";
import type { Evidence } from "../run/evidence/evidence.js";
import { EMBEDDER_DIGEST } from "../scoring/embedder/embedder.js";
import { together } from "./number-source.js";
import { judgeCalibration, testRetest } from "./producers/calibration.js";
import { callOutcomes, manipulationChecks, tokenUsage } from "./producers/calls.js";
import { pairedArms, pairedComparisons } from "./producers/comparisons.js";
import { floorContrasts, noiseLine, pairingAgreement } from "./producers/contrasts.js";
import { difficultyMatching, tierDifficulty } from "./producers/corpus.js";
import {
  discordantPairs,
  failureCauses,
  instrumentGates,
  instrumentGrades,
  lostToDisguises,
  passRates,
} from "./producers/correctness.js";
import { plannedRefiners, plannedRuns, plannedTiers, preflightResults, studySettings } from "./producers/design.js";
import { listedInputs, listedItems, listedNames } from "./producers/examples.js";
import { hypothesisVerdicts } from "./producers/hypotheses.js";
import { namingByLevel, namingScores, referenceScale, scoredTiers } from "./producers/naming.js";
import { projectedPower, realisedPower, subsetContrasts } from "./producers/power.js";
import { judgeScores, judgingOutcomes } from "./producers/readability.js";
import { gainByTier, tierSteps, tiersCompared } from "./producers/tiers.js";
import { levelTrends } from "./producers/trends.js";
import type { Qualified, Rows } from "./row.js";
import { type Study, scoreStudy } from "./study.js";

/** NUMBERS.md cites each producer by name. The name is kept as a key, since a bundler may rename the function. */
const PRODUCERS: { [F in FamilyName]: Record<string, (study: Study) => Rows<F>> } = {
  hypothesis: { hypothesisVerdicts },
  study: { studySettings },
  tier: { plannedTiers },
  refiner: { plannedRefiners },
  run: { plannedRuns },
  preflight: { preflightResults },
  difficulty: { tierDifficulty },
  matching: { difficultyMatching },
  manipulation: { manipulationChecks },
  outcome: { callOutcomes },
  usage: { tokenUsage },
  example: { listedItems },
  "example-input": { listedInputs },
  "example-names": { listedNames },
  scoring: { scoredTiers },
  naming: { namingScores },
  scale: { referenceScale },
  level: { namingByLevel },
  contrast: { floorContrasts },
  agreement: { pairingAgreement },
  noise: { noiseLine },
  subset: { subsetContrasts },
  power: { realisedPower },
  projection: { projectedPower },
  pair: { pairedArms },
  comparison: { pairedComparisons },
  "tier-gain": { gainByTier },
  "tier-test": { tiersCompared },
  "tier-step": { tierSteps },
  readability: { judgeScores },
  judging: { judgingOutcomes },
  calibration: { judgeCalibration },
  retest: { testRetest },
  correctness: { passRates },
  discordance: { discordantPairs },
  failure: { failureCauses },
  disguise: { lostToDisguises },
  grade: { instrumentGrades },
  gate: { instrumentGates },
  trend: { levelTrends },
};

/** Rounds to six decimals, or a p to six digits. A division by zero becomes null, and adding zero turns -0 into 0. */
function reported(value: Value, kind: Kind): Value {
  if (typeof value !== "number") return value;
  return Number.isFinite(value) ? Number(kind === "p" ? value.toPrecision(6) : value.toFixed(6)) + 0 : null;
}

function entriesOf<F extends FamilyName>(study: Study, family: F): Entry[] {
  const [producer, produce] = present(Object.entries<(study: Study) => Rows<F>>(PRODUCERS[family])[0]);
  const { statistics }: Family = FAMILIES[family];
  const registration = shortDigest(present(study.history.at(-1), "a registration").digest);
  const entries = [...produce(study)].flatMap((row) =>
    Object.entries(statistics).flatMap(([name, { kind }]): Entry[] => {
      const statistic = name as StatisticOf<F>;
      const given: Value | Qualified | undefined = row.values[statistic];
      if (given === undefined) return [];
      const { value, source, n }: Qualified = typeof given === "object" && given !== null ? given : { value: given };
      const { standing, runs, embedder } = source ? together(row.source, source) : row.source;
      const read = study.runs.filter(({ id }) => runs.some((run) => run.id === id));
      const inputs = {
        registration,
        ...Object.fromEntries(read.map(({ id, digest }) => [id, shortDigest(digest)])),
        ...(embedder && { embedder: shortDigest(EMBEDDER_DIGEST) }),
      };
      const key = keyOf(family, row.place, statistic);
      const provenance = { standing, producer, runs: read.map(({ id }) => id), inputs };
      return [{ key, value: reported(value, kind), n: n ?? row.n, ...provenance }];
    }),
  );
  // NUMBERS.md states a provenance once for each stretch of entries that share it.
  return [...groupBy(entries, ({ standing, inputs }) => `${standing} ${Object.keys(inputs)}`).values()].flat();
}

export function numbersOf(study: Study, progress: Progress): Entry[] {
  const families = Object.keys(FAMILIES) as FamilyName[];
  return families.flatMap((family, index) => {
    const entries = entriesOf(study, family);
    progress.advance("Computing numbers", index + 1, families.length);
    return entries;
  });
}

/** Every number of a study. A pure function of the evidence: the same entries on any machine. */
export async function produceNumbers(evidence: Evidence, progress: Progress = silent): Promise<Entry[]> {
  return numbersOf(await scoreStudy(evidence, progress), progress);
}
