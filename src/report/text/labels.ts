import { unique } from "../../base/collections.js";
import { type Lookup, listOf, textOf } from "../values/lookup.js";

export const RAW = "raw";
export const RAW_LABEL = "Raw Ghidra";
export const CONTROL = "rule-based control";
export const INTACT = "intact";

const WORDS = new Map([
  ["alpha", "alpha-renamed"],
  ["scrambled-typed", "scrambled within class"],
  ["signature", "signature only"],
  ["type-prefixes", "type prefixes"],
  ["within-class", "within class"],
  ["prefix-removal", "prefix removal"],
]);

/** The two conditions of each contrast, and what the second takes away, in words for a reader new to the design. */
export const CONTRAST_MEANINGS = new Map([
  ["type-prefixes", { conditions: ["intact", "alpha"], removal: "Swapping Ghidra's names" }],
  ["dataflow", { conditions: ["alpha", "scrambled"], removal: "Cutting the links between uses of a name" }],
  ["both", { conditions: ["intact", "scrambled"], removal: "Scrambling all identifiers" }],
  ["within-class", { conditions: ["intact", "scrambled-typed"], removal: "Scrambling names of one kind" }],
  ["prefix-removal", { conditions: ["intact", "opaque"], removal: "Replacing names with v1, v2 and so on" }],
  ["operations", { conditions: ["intact", "operations"], removal: "Redrawing operators, constants and callees" }],
  ["statements", { conditions: ["intact", "signature"], removal: "Removing every statement" }],
]);

const METRIC_LABELS = new Map([
  ["cosine", "cosine similarity"],
  ["exact", "exact match"],
  ["subtoken", "subtoken F1"],
]);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A condition or a contrast in words. */
export const termLabel = (term: string): string => WORDS.get(term) ?? term;

export const metricLabel = (metric: string): string => METRIC_LABELS.get(metric) ?? metric;

export const pairingLabel = (pairing: string): string => (pairing === "declaration" ? "declaration order" : pairing);

/** `site`, with the tiers that have another primary pairing. */
export function primaryPairingLabel(numbers: Lookup): string {
  const exceptions = numbers
    .rows("scoring")
    .filter(({ pairing }) => textOf(pairing) !== numbers.primary.pairing)
    .map(({ at, pairing }) => `, on ${at.tier} by ${pairingLabel(textOf(pairing))}`);
  return pairingLabel(numbers.primary.pairing) + unique(exceptions).join("");
}

/** `cosine similarity, paired by site`. */
export function scoreLabel(numbers: Lookup): string {
  return `${metricLabel(numbers.primary.metric)}, paired by ${primaryPairingLabel(numbers)}`;
}

/** `Dataflow = alpha-renamed − scrambled.` for each of these contrasts. */
export function contrastDefinitions(contrasts: string[]): string {
  return [...CONTRAST_MEANINGS]
    .filter(([contrast]) => contrasts.includes(contrast))
    .map(
      ([contrast, { conditions }]) => `${capitalised(termLabel(contrast))} = ${conditions.map(termLabel).join(" − ")}.`,
    )
    .join(" ");
}

export function tierLabel(numbers: Lookup, tier: string): string {
  return textOf(numbers.row("tier", { tier }).novel) === "yes" ? `${tier} (novel)` : tier;
}

export function isControl(numbers: Lookup, refiner: string): boolean {
  return textOf(numbers.row("refiner", { refiner }).kind) === "control";
}

/** The refine run whose output `run` holds or measures. */
export function refineRunOf(numbers: Lookup, run: string): string {
  return textOf(numbers.row("run", { run }).of) || run;
}

/** Whether another finished run of the same kind has this arm too, so that the arm's name alone would not do. */
export function needsRunName(numbers: Lookup, run: string, arm = RAW): boolean {
  const kind = textOf(numbers.row("run", { run }).kind);
  return numbers.rows("run").some((other) => {
    if (other.at.run === run || textOf(other.kind) !== kind || textOf(other.status) !== "finished") return false;
    return (
      arm === RAW || listOf(numbers.row("run", { run: refineRunOf(numbers, other.at.run) }).refiners).includes(arm)
    );
  });
}

/** An arm of a run, as a place in any family names it. */
export type ArmPlace = { run: string } & ({ arm: string } | { refiner: string });

export const armOf = (place: ArmPlace): string => ("arm" in place ? place.arm : place.refiner);

/** The one way that an arm is named, so that a control is called one wherever it appears. */
export function armLabel(numbers: Lookup, place: ArmPlace): string {
  const arm = armOf(place);
  const remarks = [isControl(numbers, arm) && CONTROL, needsRunName(numbers, place.run, arm) && `run ${place.run}`];
  const remark = remarks.filter(Boolean).join(", ");
  return `${arm === RAW ? RAW_LABEL : arm}${remark && ` (${remark})`}`;
}

/** Who gave the scores of a judge run. */
export function judgeLabel(numbers: Lookup, run: string): string {
  const { judge, "judge-kind": kind } = numbers.row("run", { run });
  const label = textOf(judge);
  return textOf(kind) === "control" && !label.includes(CONTROL) ? `${label} (${CONTROL})` : label;
}

/** Stands on everything that is drawn from the paper's map. */
export function publishedLabel({ map }: Lookup): string {
  return `The paper's printed values, not measured by memfloor. Source: ${map.title}.`;
}
