import type { Command } from "commander";
import { lazy } from "../action.js";
import { wholeNumber } from "../whole-number.js";

const NO_SANDBOX = [
  "--no-sandbox",
  "without bubblewrap, in view of your files: only for items that you trust",
] as const;

export function declareCorpus(corpus: Command): void {
  corpus
    .command("add")
    .description("copy C files into a tier; each has a target function, and a main that prints PASS")
    .argument("<files...>")
    .requiredOption("--tier <name>", "the tier, which is made if it is new")
    .option("--target <function>", "default: the function named like the file, or the only one besides main")
    .option("--replace", "overwrite items of the same name")
    .action(lazy(() => import("../commands/corpus-add.js")));
  corpus
    .command("import")
    .description("bring in and build a decompile-eval or decompile-bench file, or a folder of C files")
    .argument("<path>")
    .option("--tier <name>", "the tier, which is made if it is new", "imported")
    .option("--stored", "use the file's own Ghidra text: no Ghidra is needed, and there is no pairing by site")
    .option("--replace", "overwrite items of the same name")
    .option("--no-build", "only write the sources")
    .option(...NO_SANDBOX)
    .action(lazy(() => import("../commands/corpus-import.js")));
  corpus
    .command("build")
    .description("compile, strip and decompile the items that are new or have changed")
    .argument("[tiers...]", "default: all")
    .option("--force", "build unchanged items too, and replace imported text")
    .option(
      "--jobs <n>",
      "how many Ghidras run at once (default: one per core, up to 8)",
      wholeNumber({ least: 1, most: 999 }),
    )
    .option(...NO_SANDBOX)
    .action(lazy(() => import("../commands/corpus-build.js")));
  corpus
    .command("check")
    .description("show that each item passes its self-test at each level, and that wrong functions fail it")
    .argument("[tiers...]", "default: all")
    .option(...NO_SANDBOX)
    .action(lazy(() => import("../commands/corpus-check.js")));
}
