import { present } from "../../base/collections.js";
import { replaceSpans, tokenize } from "../../c/tokens.js";
import { findSynthetic } from "../../decompilers/synthetic.js";
import { simulateBand } from "../band.js";
import type { AblatedInput, Ablation } from "../condition.js";
import { operationPlaces } from "../operation-places.js";
import { pick } from "../renaming.js";
import { formatShare, measureSurvival } from "../survival.js";

/** Each operation that a redraw could have left as it was, and whether it did. */
function repeatable({ intact, ablated }: AblatedInput): { choices: number; same: boolean }[] {
  const named = findSynthetic(intact);
  const changed = tokenize(ablated);
  const kept = new Set(named.tokens.filter((token, at) => token.text === changed[at]?.text));
  return operationPlaces(named)
    .filter(({ token, choices }) => choices.includes(token.text))
    .map(({ token, choices }) => ({ choices: choices.length, same: kept.has(token) }));
}

/**
 * Operators, constants and callees drawn independently and uniformly, each from its own family. A draw may give the
 * original back: ruling that out would tell the refiner what the original was not, and `&&` from `||` outright.
 */
export const operations: Ablation = {
  transform(text, random) {
    const edits = operationPlaces(findSynthetic(text)).map(({ token: { kind, start, end }, choices }) => {
      // In `a*-b`, a new operator must not fuse with its neighbour.
      const gap = (at: number) => (kind === "punctuation" && /[-+*/%&|^<>=!]/.test(text.charAt(at)) ? " " : "");
      return { start, end, text: gap(start - 1) + pick(choices, random) + gap(end) };
    });
    return replaceSpans(text, edits);
  },

  observe({ intact, ablated }) {
    const named = findSynthetic(intact);
    const changed = tokenize(ablated);
    const survival = measureSurvival(
      named.places.map((at) => present(named.tokens[at]).text),
      named.places.map((at) => changed[at]?.text ?? ""),
    );
    if (changed.length !== named.tokens.length) return { survival, fault: "added or removed text" };
    const families = new Map(operationPlaces(named).map(({ token, choices }) => [token, choices]));
    const stray = named.tokens.find(
      (token, at) => !(families.get(token) ?? [token.text]).includes(changed[at]?.text ?? ""),
    );
    if (!stray) return { survival };
    return {
      survival,
      fault: `${families.has(stray) ? "did not redraw" : "changed"} ${JSON.stringify(stray.text.slice(0, 40))}`,
    };
  },

  judge({ inputs }, random) {
    const places = inputs.flatMap(repeatable);
    if (places.length === 0) return { status: "pass", detail: "names and control shape are kept, and no operation" };
    const same = places.filter((place) => place.same).length;
    // A draw repeats the original as often as two draws repeat each other.
    const [, most] = simulateBand(
      places.map(({ choices }) => ({ occurrences: 2, choices })),
      random,
    );
    return {
      status: same <= most ? "pass" : "fail",
      detail: `names and control shape are kept; ${formatShare(same / places.length)} of the operations that a draw can repeat are as they were, and chance allows up to ${formatShare(most / places.length)}`,
    };
  },
};
