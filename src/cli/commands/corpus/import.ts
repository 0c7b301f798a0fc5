import { Command } from "@commander-js/extra-typings";
import { firstFew } from "../../../base/first-few.js";
import { NO_SANDBOX, wholeNumber } from "../../flags.js";
import { currentStudy, print, progress, userPath } from "../../program.js";
import { buildTiers } from "./build.js";

const MOST_REASONS = 20;

/** What a user must know of stored text, and how to put the tier into a plan. */
function storedTextNotes(tier: string, levels: Record<string, number>): string[] {
  const counts = Object.entries(levels);
  const most = Math.max(...counts.map(([, count]) => count));
  const [commonest] = counts.find(([, count]) => count === most) ?? [];
  const even = counts.every(([, count]) => count === most);
  return [
    `Items at each level: ${counts.map(([level, count]) => `${level} ${count}`).join(", ")}.`,
    "The texts are the file's own. They have no debug information, so these items cannot be paired by site.",
    "Where a text had its function's real name, that is now func0. Other functions keep their names.",
    ...(even
      ? []
      : [
          "A plan takes the items that have all of its levels. To keep them all, import under one name: --level <name>",
        ]),
    `Next: add to the plan's tiers: ${tier}: { levels: [${even ? Object.keys(levels).join(", ") : commonest}] }`,
  ];
}

export const corpusImportCommand = new Command("import")
  .description("bring in a test set, a folder of C files, or any file of decompiled text and source")
  .argument("<path>")
  .option("--tier <name>", "the tier, which is made if it is new", "imported")
  .option("--stored", "use the file's own decompiled text: no Ghidra is needed, and there is no pairing by site")
  .option("--text-field <name>", "the field that holds that text, such as ida_pseudo")
  .option("--source-field <name>", "the field that holds the source, in a file that is no test set")
  .option("--level <name>", "the name to store the texts under; {level} in it stands for each row's own level")
  .option("--sample <n>", "take only this many functions, drawn at random", wholeNumber({ least: 1, most: 1_000_000 }))
  .option("--seed <integer>", "the same seed draws the same sample", wholeNumber(), 0)
  .option("--replace", "overwrite items of the same name")
  .option("--no-build", "only write the sources")
  .option(...NO_SANDBOX)
  .action(async (path, { tier, build, sandbox, ...options }) => {
    const { importItems } = await import("../../../workflow/corpus/import.js");
    const imported = importItems(currentStudy(), tier, userPath(path), { ...options, progress });
    const { added, unchanged, skipped, levels } = imported;
    const reasons = skipped.map((reason) => `Left out: ${reason}`);
    for (const line of firstFew(reasons, MOST_REASONS, ", which --json lists")) progress.notice(line);
    const json = { tier, ...imported, sites: !levels };
    const summary = `${tier}: ${added.length} added, ${unchanged.length} already there, ${skipped.length} left out.`;
    if (levels) return print({ json, text: [summary, ...storedTextNotes(tier, levels)].join("\n") });
    if (!build) return print({ json, text: `${summary} Next: memfloor corpus build` });
    const built = await buildTiers({ tiers: [tier], sandboxed: sandbox });
    print({ ...built, json: { ...json, build: built.json }, text: `${summary}\n${built.text}` });
  });
