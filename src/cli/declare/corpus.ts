import { type Command, InvalidArgumentError } from "commander";
import { lazy } from "../action.js";

function count(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999.");
  return Number(text);
}

const NO_SANDBOX = [
  "--no-sandbox",
  "without bubblewrap, in view of your files: only for items that you trust",
] as const;

export function declareCorpus(corpus: Command): void {
  corpus
    .command("build")
    .description("compile, strip and decompile the items that are new or have changed")
    .argument("[tiers...]", "default: all")
    .option("--force", "build unchanged items too, and replace imported text")
    .option("--jobs <n>", "how many Ghidras run at once (default: one per core, up to 8)", count)
    .option(...NO_SANDBOX)
    .action(lazy(() => import("../commands/corpus-build.js")));
}
