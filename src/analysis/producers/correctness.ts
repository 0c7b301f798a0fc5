import { type Level, RAW_ARM } from "../../base/vocabulary.js";
import { DISGUISES } from "../../execution/candidate.js";
import { OUTCOMES } from "../../execution/verdict.js";
import { ALL } from "../../numbers/keys.js";
import { exactMcNemar } from "../../stats/mcnemar.js";
import { wilsonInterval } from "../../stats/wilson.js";
import { meanOf } from "../estimates.js";
import { executedPairs, instrumentGate } from "../hypotheses/instrument-gate.js";
import { type Rows, tally } from "../row.js";
import { atLevels, itemMeans } from "../scores/grid.js";
import { cellsOf, correctnessScores } from "../scores/series.js";
import { armsOf, followers, type Study, together } from "../study.js";

function* executedArms(study: Study) {
  for (const { run, refined, source } of followers(study, "execute")) {
    for (const { arm, condition } of armsOf({ ...refined.spec, conditions: run.spec.conditions })) {
      for (const tier of refined.tiers) {
        const here = { arm, tier: tier.name, condition };
        const levels: (Level | typeof ALL)[] = [...(condition === "intact" ? tier.levels : []), ALL];
        const executions = cellsOf(run.executions, here);
        yield { run, source, here, tier, levels, executions, place: { run: run.name, ...here } };
      }
    }
  }
}

export function* passRates(study: Study): Rows<"correctness"> {
  for (const { source, levels, executions, place } of executedArms(study)) {
    for (const level of levels) {
      const cells = executions.filter((cell) => level === ALL || cell.level === level);
      const n = cells.length;
      const counts = tally(cells, ["compiled", "passed"], (cell, kind) => cell[kind]);
      const interval = n > 0 ? wilsonInterval(counts.passed, n) : { low: null, high: null };
      yield { place: { ...place, level }, source, n, values: { ...counts, rate: counts.passed / n, ...interval } };
    }
  }
}

export function* discordantPairs(study: Study): Rows<"discordance"> {
  for (const { run, source, here, levels, place } of executedArms(study)) {
    if (here.arm === RAW_ARM) continue;
    const all = executedPairs(run, here);
    for (const level of levels) {
      const pairs = all.filter(({ raw }) => level === ALL || raw.level === level);
      const onlyRaw = pairs.filter(({ raw, refined }) => raw.passed && !refined.passed).length;
      const onlyRefined = pairs.filter(({ raw, refined }) => refined.passed && !raw.passed).length;
      const values = { "only-raw": onlyRaw, "only-refined": onlyRefined, p: exactMcNemar(onlyRaw, onlyRefined) };
      yield { place: { ...place, refiner: here.arm, level }, source, n: pairs.length, values };
    }
  }
}

export function* failureCauses(study: Study): Rows<"failure"> {
  const causes = OUTCOMES.filter((outcome) => outcome !== "passed");
  for (const { source, executions, place } of executedArms(study)) {
    const values = tally(executions, causes, ({ outcome }, cause) => outcome === cause);
    yield { place, source, n: executions.length, values };
  }
}

export function* lostToDisguises(study: Study): Rows<"disguise"> {
  for (const { run, refined, source } of followers(study, "execute")) {
    for (const arm of [RAW_ARM, ...refined.spec.refiners]) {
      for (const { name: tier } of refined.tiers) {
        const passes = run.executions.filter((cell) => cell.arm === arm && cell.tier === tier && cell.passed);
        const values = tally(passes, DISGUISES, ({ lost }, disguise) => lost.includes(disguise));
        yield { place: { run: run.name, arm, tier }, source, n: passes.length, values };
      }
    }
  }
}

export function* instrumentGrades(study: Study): Rows<"grade"> {
  for (const { run, source, here, tier, levels, place } of executedArms(study)) {
    for (const instrument of here.condition === "intact" ? run.spec.instruments : []) {
      const grid = correctnessScores(run, instrument, here);
      for (const level of levels) {
        const scores = itemMeans(atLevels(grid, level === ALL ? tier.levels : [level]));
        yield { place: { ...place, instrument, level }, source, n: scores.length, values: { score: meanOf(scores) } };
      }
    }
  }
}

export function* instrumentGates(study: Study): Rows<"gate"> {
  for (const { run, refined, source } of followers(study, "execute")) {
    for (const refiner of refined.spec.refiners) {
      for (const { name: tier } of refined.tiers) {
        for (const instrument of run.spec.instruments) {
          const gate = instrumentGate(study, run, refiner, tier, instrument);
          yield {
            place: { run: run.name, refiner, tier, instrument },
            source: together(source, gate.source),
            n: gate.pairs,
            values: {
              scorable: gate.scorable,
              applicability: gate.applicability,
              informative: { value: gate.informative, n: gate.scorable },
              ceiling: { value: gate.ceiling, n: gate.scorable },
              "min-applicability": gate.spec.min_applicability,
              "min-informative": gate.spec.min_informative,
              "max-ceiling": gate.spec.max_ceiling,
              status: gate.faults.length === 0 ? "pass" : "fail",
            },
          };
        }
      }
    }
  }
}
