import { Command } from "@commander-js/extra-typings";
import { NO_SANDBOX } from "../../flags.js";
import { currentStudy, print, progress, userPath } from "../../program.js";
import { buildTiers } from "./build.js";

const STORED_TEXT =
  "The texts are the test set's own. They have no debug information, so these items cannot be paired by site.\n" +
  "They come from binaries that were not stripped: the target is called func0, and its helpers keep their names.";

export const corpusImportCommand = new Command("import")
  .description("bring in and build a decompile-eval or decompile-bench file, or a folder of C files")
  .argument("<path>")
  .option("--tier <name>", "the tier, which is made if it is new", "imported")
  .option("--stored", "use the file's own Ghidra text: no Ghidra is needed, and there is no pairing by site")
  .option("--replace", "overwrite items of the same name")
  .option("--no-build", "only write the sources")
  .option(...NO_SANDBOX)
  .action(async (path, { tier, stored, replace, build, sandbox }) => {
    const { importItems } = await import("../../../corpus/import.js");
    const imported = importItems(currentStudy(), tier, userPath(path), { stored, replace });
    const { added, unchanged, skipped } = imported;
    for (const reason of skipped) progress.notice(`Left out: ${reason}`);
    const json = { tier, ...imported, sites: !stored };
    const summary = `${tier}: ${added.length} added, ${unchanged.length} already there, ${skipped.length} left out.`;
    if (stored) return print({ json, text: `${summary}\n${STORED_TEXT}` });
    if (!build) return print({ json, text: `${summary} Next: memfloor corpus build` });
    const built = await buildTiers({ tiers: [tier], sandboxed: sandbox });
    print({ ...built, json: { ...json, build: built.json }, text: `${summary}\n${built.text}` });
  });
