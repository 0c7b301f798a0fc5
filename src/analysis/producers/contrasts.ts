import { unique } from "../../base/collections.js";
import { tInterval } from "../../stats/student.js";
import { sdOf } from "../estimates.js";
import { survivingShare } from "../floor/contrast.js";
import type { Finding } from "../floor/findings.js";
import { floorOf } from "../floor/findings.js";
import { equivalenceP } from "../floor/floor-verdict.js";
import { mdeValues, meanValue, pairedValues, precisionValues, type Row, type Rows } from "../row.js";
import { gridOf, itemMeans, minus } from "../scores/grid.js";
import { scoreOf } from "../scores/scored-tier.js";
import { fromPrimary, fromScores, fromSetting, refinedTiers, type Study, together } from "../study.js";

function contrastValues(study: Study, finding: Finding): Row<"contrast">["values"] {
  const { tier, reading, differences, complete, blanks, verdictSource } = finding;
  const brief = { ...pairedValues(study, differences), verdict: { value: finding.verdict, source: verdictSource } };
  if (reading.metric !== study.metric) return brief;
  const sd = sdOf(differences);
  const student = sd === null ? undefined : tInterval(differences);
  const surviving = survivingShare(study.plan, tier, reading);
  const source = fromSetting(study, "seed", "permutations", "bootstrap", "alpha");
  return {
    ...brief,
    "p-holm": differences.length > 0 ? finding.adjustedP : null,
    "t-low": student?.low ?? null,
    "t-high": student?.high ?? null,
    sd,
    ...mdeValues(study, sd, differences.length),
    "p-equivalence": {
      value: equivalenceP(differences, study.plan.analysis.margin),
      source: fromSetting(study, "margin"),
    },
    complete: blanks.some(({ blank }) => blank > 0) ? meanValue(complete) : undefined,
    surviving: { value: surviving?.share ?? null, source },
    "surviving-low": surviving && { value: surviving.interval.low, source },
    "surviving-high": surviving && { value: surviving.interval.high, source },
    basis: { value: finding.basis, source: verdictSource },
  };
}

function* floors(study: Study) {
  const { pairings, metrics } = study.plan.analysis;
  for (const run of study.refineRuns) {
    for (const refiner of run.spec.refiners) {
      for (const pairing of pairings) {
        for (const metric of metrics) yield { run, refiner, pairing, metric };
      }
    }
  }
}

export function* floorContrasts(study: Study): Rows<"contrast"> {
  for (const { run, refiner, pairing, metric } of floors(study)) {
    for (const finding of floorOf(study, run, refiner, pairing, metric)) {
      yield {
        place: { run: run.name, refiner, tier: finding.tier.name, contrast: finding.contrast, pairing, metric },
        source: fromScores(study, run, pairing, metric),
        n: finding.differences.length,
        values: contrastValues(study, finding),
      };
    }
  }
}

export function* pairingAgreement(study: Study): Rows<"agreement"> {
  for (const run of study.refineRuns) {
    for (const refiner of run.spec.refiners) {
      const byPairing = study.plan.analysis.pairings.map((pairing) =>
        floorOf(study, run, refiner, pairing, study.metric),
      );
      for (const [index, { tier, contrast, differences }] of (byPairing[0] ?? []).entries()) {
        const findings = byPairing.flatMap((all) => all[index] ?? []).filter((it) => it.differences.length > 0);
        if (findings.length < 2) continue;
        yield {
          place: { run: run.name, refiner, tier: tier.name, contrast },
          source: together(fromPrimary(study, run, tier.pairing), ...findings.map((it) => it.verdictSource)),
          n: differences.length,
          values: { pairings: unique(findings.map(({ verdict }) => verdict)).length === 1 ? "agree" : "differ" },
        };
      }
    }
  }
}

export function* noiseLine(study: Study): Rows<"noise"> {
  const completeCase = study.plan.analysis.failures === "complete-case";
  for (const { run, refiner, tier, place } of refinedTiers(study)) {
    if (run.spec.repeats < 2 || !run.spec.conditions.includes("intact")) continue;
    const half = (parity: number) =>
      gridOf(tier.answers(refiner, "intact"), ({ repeat, pairings: { [tier.pairing]: paired } }) =>
        repeat % 2 === parity && (paired.answered || !completeCase)
          ? scoreOf(paired, tier.similarity[study.metric])
          : undefined,
      );
    const differences = itemMeans(minus(half(0), half(1)));
    yield {
      place,
      source: fromPrimary(study, run, tier.pairing),
      n: differences.length,
      values: { ...precisionValues(study, differences), sd: sdOf(differences) },
    };
  }
}
