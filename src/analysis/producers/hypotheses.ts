import { match, P } from "ts-pattern";
import { CONTRASTS } from "../../ablation/catalog.js";
import { present } from "../../base/collections.js";
import { LIST_SEPARATOR } from "../../numbers/keys.js";
import { otherSideOf } from "../../plan/design.js";
import type { Hypothesis } from "../../plan/schema.js";
import { gainInWords } from "../../scoring/score-call.js";
import { caveatsOf } from "../hypotheses/caveats.js";
import { type HypothesisVerdict, type Ruling, rule } from "../hypotheses/ruling.js";
import { dataOf, unfinishedRun } from "../hypotheses/samples.js";
import { fromChoice, fromRuns, fromSetting, together } from "../number-source.js";
import { ends, producerOf } from "../row.js";
import type { Study } from "../study.js";

/** A refiner's name, with its level if it has one, and with whatever else sets it apart from `other`. */
function armInWords({ refiner, run, tiers, level }: Hypothesis, other?: Hypothesis): string {
  const inRun = other && other.run !== run ? ` in run ${run}` : "";
  const onTier = other && other.tiers[0] !== tiers[0] ? ` on ${tiers[0]}` : "";
  return `${refiner}${inRun}${onTier}${level ? ` at ${level}` : ""}`;
}

/** A hypothesis in words, for a plan that gives none. */
function statementOf(hypothesis: Hypothesis): string {
  const { measure, contrast, direction, threshold, test, tiers } = hypothesis;
  const other = otherSideOf(hypothesis);
  const refiner = other
    ? `${armInWords(hypothesis, other)} minus that of ${armInWords(other, hypothesis)}`
    : armInWords(hypothesis);
  const gain = gainInWords(measure);
  const effect = match(contrast)
    .with("gain", () => `The ${gain} of ${refiner}`)
    .with("trend", () => `The slope from O0 to O3 of the ${gain} of ${refiner}`)
    .with("tiers", () => `The fall from tier to tier in the ${gain} of ${refiner}`)
    .with(P.string, (name) => `The ${gain} of ${refiner}, ${CONTRASTS[name].join(" minus ")},`)
    .exhaustive();
  const claim = test.includes("equivalence")
    ? `within ${threshold} of zero`
    : { greater: `above ${threshold}`, less: `below ${-threshold}`, none: `further than ${threshold} from zero` }[
        direction
      ];
  return `${effect} is ${claim}${other && other.tiers[0] !== tiers[0] ? "" : ` on ${tiers.join(", ")}`}.`;
}

function ruleOn(study: Study, hypothesis: Hypothesis, earlier: Map<string, Ruling>): Ruling & { caveats?: string } {
  const required = hypothesis.requires.map((name) => ({ name, ...present(earlier.get(name)) }));
  const source = together(fromRuns(), ...required.map((ruling) => ruling.source));
  const withheld = (verdict: HypothesisVerdict, basis: string): Ruling => ({ verdict, basis, source });
  const unmet = required.filter(({ verdict }) => verdict !== "confirmed");
  const failed = unmet.find(({ verdict }) => verdict !== "pending");
  if (failed) return withheld("untestable", `It requires ${failed.name}, which is ${failed.verdict}.`);
  if (unmet[0]) return withheld("pending", `It requires ${unmet[0].name}, which is pending.`);
  const unfinished = unfinishedRun(study, hypothesis);
  if (unfinished) return withheld("pending", `${unfinished} is not finished.`);
  const data = dataOf(study, hypothesis);
  const ruling = rule(study, data);
  const caveats = caveatsOf(study, data, ruling.verdict);
  return { ...ruling, caveats, source: together(ruling.source, source) };
}

export const hypothesisVerdicts = producerOf("hypothesis", function* (study) {
  const rulings = new Map<string, Ruling>();
  for (const [name, hypothesis] of Object.entries(study.plan.hypotheses)) {
    const { caveats, ...ruling } = ruleOn(study, hypothesis, rulings);
    const { verdict, basis, effect } = ruling;
    // Rewording the statement changes nothing that is tested.
    const rules = fromChoice(study, ({ hypotheses }) => hypotheses[name] && { ...hypotheses[name], statement: "" });
    const source = together(ruling.source, rules);
    rulings.set(name, { ...ruling, source });
    yield {
      place: { hypothesis: name },
      source,
      n: effect?.n ?? null,
      values: {
        verdict,
        statement: {
          value: hypothesis.statement ?? statementOf(hypothesis),
          source: fromChoice(study, ({ hypotheses }) => hypotheses[name]),
        },
        basis,
        caveats: caveats ? { value: caveats, source: fromSetting(study, "pairings") } : undefined,
        run: hypothesis.run,
        refiner: hypothesis.refiner,
        "other-run": otherSideOf(hypothesis)?.run,
        "other-refiner": otherSideOf(hypothesis)?.refiner,
        tests: hypothesis.test.join(LIST_SEPARATOR),
        ...(effect && { estimate: effect.estimate, ...ends(study, effect.interval), p: effect.p }),
      },
    };
  }
});
