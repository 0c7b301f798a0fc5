import { Command } from "@commander-js/extra-typings";
import { currentStudy, print, userPath } from "../../program.js";

export const corpusAddCommand = new Command("add")
  .description("copy C files into a tier; each has a target function, and a main that prints PASS")
  .argument("<files...>")
  .requiredOption("--tier <name>", "the tier, which is made if it is new")
  .option("--target <function>", "default: the function named like the file, or the only one besides main")
  .option("--replace", "overwrite items of the same name")
  .action(async (files, { tier, target, replace }) => {
    const { addItems, readItemFile } = await import("../../../corpus/add.js");
    const root = currentStudy();
    const items = files.map((file) => readItemFile(userPath(file), target));
    const { added, unchanged } = addItems(root, tier, items, replace);
    const text = `${tier}: ${added.length} added, ${unchanged.length} already there. Next: memfloor corpus build`;
    print({ json: { tier, added, unchanged }, text });
  });
