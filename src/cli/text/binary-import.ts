import { groupBy } from "../../base/collections.js";
import { firstFew } from "../../base/first-few.js";
import { sortLevels } from "../../base/vocabulary.js";
import { OMISSIONS } from "../../corpus/binary/functions.js";
import type { BinaryImport } from "../../workflow/corpus/import-binary.js";

const MOST_NAMED = 4;

const fewNamed = (names: string[]): string =>
  firstFew(names, MOST_NAMED)
    .map((name) => name.trim())
    .join(", ");

export function binaryImportText(tier: string, imported: BinaryImport): string {
  const { level, functions, added, unchanged, leftOut, withSource, sourceEdited, atAllLevels } = imported;
  const levels = sortLevels(Object.keys(imported.levels));
  const undrawn = functions - added.length - unchanged.length - leftOut.length;
  const reasons = [...groupBy(leftOut, ({ reason }) => reason)].map(
    ([reason, group]) => `  ${group.length} ${OMISSIONS[reason]}: ${fewNamed(group.map((each) => each.function))}`,
  );
  const counts = levels.map((each) => `${each} ${imported.levels[each]}`).join(", ");
  return [
    `${tier} at ${level}: of ${functions} functions, ${added.length} added, ${unchanged.length} already there, ` +
      `${leftOut.length} left out${undrawn > 0 ? `, ${undrawn} not drawn` : ""}.`,
    ...reasons,
    withSource > 0
      ? `The source of ${withSource} was found, and is stored in the study. --no-source stores none.`
      : "No source is stored. It is optional: --source <dir> adds it.",
    sourceEdited.length > 0 &&
      `${sourceEdited.length} have no source, since their files seem to have changed after the build: ` +
        `${fewNamed(sourceEdited)}. Name the source that was compiled with --source <dir>.`,
    level === "optimised" && "clang does not record its -O flag, so the level is called optimised. --level names it.",
    levels.length > 1 &&
      `Items at each level: ${counts}. A plan that names them all takes the ${atAllLevels} that have them all.`,
    `Next: add to the plan's tiers: ${tier}: { levels: [${levels.join(", ")}] }`,
  ]
    .filter(Boolean)
    .join("\n");
}
