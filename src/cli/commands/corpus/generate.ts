import { Command, Option } from "@commander-js/extra-typings";
import { shortDigest } from "../../../base/digest.js";
import { tierPath } from "../../../study/paths.js";
import { wholeNumber } from "../../flags.js";
import { currentStudy, print, progress } from "../../program.js";
import { difficultyTable } from "./check.js";

const WRITING_FLAGS = ["count", "like", "allowUnmatched"];

export const corpusGenerateCommand = new Command("generate")
  .description("write a new tier of fresh functions, seeded by the registration and a private salt")
  .requiredOption("--tier <name>", "the new tier")
  .option("--count <n>", "how many items (default: the tier's `items` in the registered plan)", wholeNumber())
  .option("--like <tier>", "the tier whose difficulty is matched", "T1")
  .option("--allow-unmatched", "keep the items even if a measure separates the two tiers")
  .addOption(
    new Option("--verify", "write nothing, and check that the tier follows from its salt").conflicts(WRITING_FLAGS),
  )
  .addOption(
    new Option("--salt <hex>", "verify with a revealed salt").implies({ verify: true }).conflicts(WRITING_FLAGS),
  )
  .action(async ({ tier, verify, salt, ...flags }) => {
    const { generateCorpus, proveCorpus } = await import("../../../workflow/corpus/generate.js");
    const { saltPath } = await import("../../../generator/salt.js");
    const root = currentStudy();
    if (verify) {
      const proof = await proveCorpus(root, { tier, salt, progress });
      const text = `All ${proof.count} items of ${tier} follow from registration ${shortDigest(proof.registration)} and the salt.`;
      return print({ json: proof, text });
    }
    const { planned, ...generated } = await generateCorpus(root, { tier, ...flags, progress });
    const { count, registration, like, match } = generated;
    const lines = [
      `Wrote ${count} items to ${tierPath(tier)}, from registration ${shortDigest(registration)}.`,
      difficultyTable(tier, like, match),
      `Back up ${saltPath(tier)}: git does not hold it, and only it can prove these items.`,
      planned
        ? `Next: memfloor corpus build ${tier}, then memfloor corpus seal`
        : `Next: add ${tier} to the plan's tiers, then memfloor corpus build ${tier}, then memfloor amend --reason "<why>"`,
    ];
    print({ json: generated, text: lines.join("\n") });
  });
