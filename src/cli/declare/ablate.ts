import type { Command } from "commander";
import { CONDITIONS } from "../../base/vocabulary.js";
import { lazy } from "../action.js";
import { wholeNumber } from "../whole-number.js";

export function declareAblate(parent: Command): void {
  parent
    .command("ablate")
    .description("put one decompiled function under a condition; needs no study")
    .argument("<file>", "the decompiler's text")
    .requiredOption("--condition <name>", CONDITIONS.join(", "))
    .option("--seed <integer>", "the same seed gives the same text", wholeNumber(), 0)
    .action(lazy(() => import("../commands/ablate.js")));
}
