import { unique } from "../base/collections.js";
import { replaceSpans, type Token, tokenize } from "../c/tokens.js";
import type { InputCheck, NamedText, PooledCheck } from "./ablation.js";
import { formatShare, measureSurvival, rates, type Survival } from "./survival.js";

/** The name at each occurrence of a synthetic identifier. */
export const syntheticNames = ({ synthetic }: NamedText): string[] =>
  Array.from(synthetic.values(), ({ text }) => text);

/**
 * Rewrites each occurrence of a synthetic identifier. `makeRename` is given the distinct names, in order of first
 * appearance, and returns the function that is called for each occurrence.
 */
export function renameSynthetic(named: NamedText, makeRename: (names: string[]) => (name: string) => string): string {
  const rename = makeRename(unique(syntheticNames(named)));
  return replaceSpans(
    named.text,
    Array.from(named.synthetic.values(), ({ start, end, text }) => ({ start, end, text: rename(text) })),
  );
}

/** The name at each occurrence of a synthetic identifier, in the intact text and in the ablated one. */
export interface Renaming {
  before: string[];
  after: string[];
}

export function renamingBetween(intact: NamedText, ablated: readonly Token[]): Renaming {
  return {
    before: syntheticNames(intact),
    after: Array.from(intact.synthetic.keys(), (at) => ablated[at]?.text ?? ""),
  };
}

/**
 * Checks a condition that may change synthetic identifiers and nothing else. `faultIn` adds the condition's own
 * demands. `classOf` is for one that draws each name from its own class.
 */
export function checkRenaming(
  intact: NamedText,
  ablated: string,
  faultIn: (renaming: Renaming) => string | undefined,
  classOf?: (name: string) => string,
): InputCheck {
  const { tokens, synthetic } = intact;
  const changed = tokenize(ablated);
  const { before, after } = renamingBetween(intact, changed);
  const survival = measureSurvival(before, after, classOf);
  const stray = tokens.find((token, at) => token.text !== changed[at]?.text && !synthetic.has(at));
  if (stray)
    return { survival, fault: `changed ${JSON.stringify(stray.text.slice(0, 40))}, which is no synthetic identifier` };
  if (changed.length !== tokens.length) return { survival, fault: "added or removed text" };
  return { survival, fault: faultIn({ before, after }) };
}

export function newNameFault({ before, after }: Renaming): string | undefined {
  const known = new Set(before);
  const name = after.find((each) => !known.has(each));
  return name === undefined ? undefined : `brought in the name ${JSON.stringify(name)}`;
}

export function mergedNamesFault({ before, after }: Renaming): string | undefined {
  return new Set(after).size < new Set(before).size ? "gave two identifiers one name" : undefined;
}

export function checkAllSurvive({ survival: tier }: { survival: Survival }): PooledCheck {
  const { survival } = rates(tier);
  if (survival === null) return { status: "pass", detail: "no name occurs twice" };
  return survival === 1
    ? { status: "pass", detail: "survival is 1" }
    : { status: "fail", detail: `survival is ${formatShare(survival)}, and must be exactly 1` };
}
