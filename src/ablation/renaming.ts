import { present, unique } from "../base/collections.js";
import { replaceSpans, tokenize } from "../c/tokens.js";
import { findSynthetic } from "../decompilers/synthetic.js";
import type { AblatedInput, Finding, Observation, Random } from "./condition.js";
import { formatShare, measureSurvival, rates, type Survival } from "./survival.js";

export function pick<T>(values: readonly T[], random: Random): T {
  return present(values[Math.floor(random() * values.length)]);
}

/** Rewrites each occurrence of a synthetic identifier. `plan` is given the set, in order of first appearance. */
export function renameSynthetic(text: string, plan: (names: string[]) => (name: string) => string): string {
  const { tokens, places } = findSynthetic(text);
  const occurrences = places.map((at) => present(tokens[at]));
  const rename = plan(unique(occurrences.map((token) => token.text)));
  return replaceSpans(
    text,
    occurrences.map(({ start, end, text: name }) => ({ start, end, text: rename(name) })),
  );
}

/** The name at each synthetic place, in both texts. */
export interface Renaming {
  before: string[];
  after: string[];
}

/** Observes a condition that may change synthetic identifiers and nothing else. `faultIn` adds its own demands. */
export function observeRenaming(
  { intact, ablated }: AblatedInput,
  faultIn: (renaming: Renaming) => string | undefined,
  classOf?: (name: string) => string,
): Observation {
  const { tokens, places } = findSynthetic(intact);
  const changed = tokenize(ablated);
  const before = places.map((at) => present(tokens[at]).text);
  const after = places.map((at) => changed[at]?.text ?? "");
  const survival = measureSurvival(before, after, classOf);
  const free = new Set(places);
  const stray = tokens.find((token, at) => token.text !== changed[at]?.text && !free.has(at));
  if (stray)
    return { survival, fault: `changed ${JSON.stringify(stray.text.slice(0, 40))}, which is no synthetic identifier` };
  if (changed.length !== tokens.length) return { survival, fault: "added or removed text" };
  return { survival, fault: faultIn({ before, after }) };
}

export function foreignName({ before, after }: Renaming): string | undefined {
  const known = new Set(before);
  const name = after.find((each) => !known.has(each));
  return name === undefined ? undefined : `brought in the name ${JSON.stringify(name)}`;
}

export function mergedNames({ before, after }: Renaming): string | undefined {
  return new Set(after).size < new Set(before).size ? "gave two identifiers one name" : undefined;
}

export function judgeAllSurvive({ survival: tier }: { survival: Survival }): Finding {
  const { survival } = rates(tier);
  if (survival === null) return { status: "pass", detail: "no name occurs twice" };
  return survival === 1
    ? { status: "pass", detail: "survival is 1" }
    : { status: "fail", detail: `survival is ${formatShare(survival)}, and must be exactly 1` };
}
