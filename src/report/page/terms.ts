import { scoreLabel } from "../text/labels.js";
import type { Lookup } from "../values/lookup.js";
import { escapeHtml } from "./html.js";

/** The words that the verdicts, figures and tables use. */
export function termsSection(numbers: Lookup): string {
  const terms = {
    "Item, level":
      "One function, and one decompiled text of it. O0 to O3 and Os are the compiler's optimisation levels.",
    "Arm, raw": "A refiner in one run of the plan. The raw arm is the decompiler's text as it was, with no refiner.",
    "Condition, ablation":
      "What is done to the text before a refiner sees it. Intact: nothing. Alpha-renamed: identifiers are swapped, each in all its places. Scrambled: each use of an identifier is drawn anew.",
    Contrast: "The score under one condition minus that under another, item by item. A positive value is a loss.",
    "Pairing, metric": `How a reply's names are matched with the source's, and how a pair is scored. Here: ${scoreLabel(numbers)}.`,
    "Failed call": "A call that gave no function: it was refused, cut off, or held none.",
    "Brackets, n, p":
      "A 95% interval, the number of items, and how often chance alone would give such a result. A Holm-adjusted p allows for there being several tests.",
  };
  const entries = Object.entries(terms).map(([term, meaning]) => `<dt>${term}</dt><dd>${escapeHtml(meaning)}</dd>`);
  return `<dl class="terms">${entries.join("\n")}</dl>`;
}
