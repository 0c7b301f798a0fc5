import { type Command, Option } from "commander";
import { lazy } from "../action.js";
import { wholeNumber } from "../whole-number.js";

const WRITING = ["count", "like", "allowUnmatched"];

export function declareGenerate(corpus: Command): void {
  corpus
    .command("generate")
    .description("write a new tier of fresh functions, seeded by the registration and a private salt")
    .requiredOption("--tier <name>", "the new tier")
    .option("--count <n>", "how many items (default: the tier's `items` in the registered plan)", wholeNumber())
    .option("--like <tier>", "the tier whose difficulty is matched", "T1")
    .option("--allow-unmatched", "keep the items even if a measure separates the two tiers")
    .addOption(
      new Option("--verify", "write nothing, and check that the tier follows from its salt").conflicts(WRITING),
    )
    .addOption(new Option("--salt <hex>", "verify with a revealed salt").implies({ verify: true }).conflicts(WRITING))
    .action(lazy(() => import("../commands/corpus-generate.js")));
}
