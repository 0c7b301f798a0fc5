import type { Standing } from "../../base/vocabulary.js";
import type { Entry } from "../../numbers/entry.js";

/** The marks of what was not fixed before the results, weakest standing first. */
export const MARKS = new Map<Entry["standing"], string>([
  ["exploratory", "‡"],
  ["registered extension", "†"],
] satisfies [Standing, string][]);

const MEANINGS = new Map([
  ["†", "† marks a registered extension: it was added to the plan after results existed."],
  ["‡", "‡ marks what is exploratory: no plan fixed it."],
]);

/** The mark of the weakest standing among these entries. Empty if all are pre-registered. */
export function markOf(entries: readonly (Entry | undefined)[]): string {
  return [...MARKS].find(([standing]) => entries.some((entry) => entry?.standing === standing))?.[1] ?? "";
}

/** Explains each mark that occurs in `text`. */
export const marksNote = (text: string): string =>
  [...MEANINGS].flatMap(([mark, meaning]) => (text.includes(mark) ? meaning : [])).join(" ");
