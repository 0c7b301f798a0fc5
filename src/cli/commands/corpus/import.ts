import { Command } from "@commander-js/extra-typings";
import { InputError } from "../../../base/errors.js";
import { firstFew } from "../../../base/first-few.js";
import { isCompiled } from "../../../binary/compiled.js";
import { NO_SANDBOX, wholeNumber } from "../../flags.js";
import { currentStudy, print, progress, userPath } from "../../program.js";
import { spareTheCores } from "../../v8-flags.js";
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
  .description(
    "bring in a binary with debug information, a test set, a folder of C files, or any file of decompiled text and source",
  )
  .argument("<path>")
  .option("--tier <name>", "the tier, which is made if it is new", "imported")
  .option("--stored", "use the file's own decompiled text: no Ghidra is needed, and there is no pairing by site")
  .option("--text-field <name>", "the field that holds that text, such as ida_pseudo")
  .option("--source-field <name>", "the field that holds the source, in a file that is no test set")
  .option("--level <name>", "the name to store the texts under; {level} in it stands for each row's own level")
  .option("--sample <n>", "take only this many functions, drawn at random", wholeNumber({ least: 1, most: 1_000_000 }))
  .option("--seed <integer>", "the same seed draws the same sample", wholeNumber(), 0)
  .option("--debug <file>", "a binary's separate debug file, or a folder that holds it (default: found as gdb does)")
  .option("--source <dir>", "the folder that holds a binary's source (default: where it was compiled)")
  .option("--no-source", "store none of a binary's source")
  .option(
    "--max-length <n>",
    "leave out a binary's functions whose text has more characters (default: 20000)",
    wholeNumber({ least: 1, most: 1_000_000 }),
  )
  .option("--jobs <n>", "how many functions are decompiled at once", wholeNumber({ least: 1, most: 999 }))
  .option("--replace", "overwrite items of the same name")
  .option("--no-build", "only write the sources")
  .option(...NO_SANDBOX)
  .action(async (path, { tier, build, sandbox, debug, source, maxLength, jobs, ...options }) => {
    if (isCompiled(userPath(path))) {
      spareTheCores();
      const { importBinary } = await import("../../../workflow/corpus/import-binary.js");
      const paths = { debug: debug && userPath(debug), source: source && userPath(source) };
      const imported = await importBinary(currentStudy(), tier, userPath(path), {
        ...options,
        ...paths,
        maxLength,
        jobs,
        progress,
      });
      const { binaryImportText } = await import("../../text/binary-import.js");
      return print({ json: { tier, ...imported }, text: binaryImportText(tier, imported) });
    }
    if (debug || source || maxLength)
      throw new InputError(`${path} is no binary, so it takes no --debug, --source or --max-length.`);
    const { importItems } = await import("../../../workflow/corpus/import.js");
    const imported = importItems(currentStudy(), tier, userPath(path), { ...options, progress });
    const { added, unchanged, skipped, levels } = imported;
    const reasons = skipped.map((reason) => `Left out: ${reason}`);
    for (const line of firstFew(reasons, MOST_REASONS, ", which --json lists")) progress.notice(line);
    const json = { tier, ...imported, sites: !levels };
    const summary = `${tier}: ${added.length} added, ${unchanged.length} already there, ${skipped.length} left out.`;
    if (levels) return print({ json, text: [summary, ...storedTextNotes(tier, levels)].join("\n") });
    if (!build) return print({ json, text: `${summary} Next: memfloor corpus build` });
    const built = await buildTiers({ tiers: [tier], jobs, sandboxed: sandbox });
    print({ ...built, json: { ...json, build: built.json }, text: `${summary}\n${built.text}` });
  });
