import { Command } from "@commander-js/extra-typings";
import { currentStudy, print, progress } from "../../program.js";

export const corpusSealCommand = new Command("seal")
  .description("commit the hashes of each complete tier")
  .action(async () => {
    const { sealCorpus } = await import("../../../workflow/register.js");
    const sealed = await sealCorpus(currentStudy(), progress);
    print({
      json: { sealed },
      text: sealed.length > 0 ? `Sealed and committed ${sealed.join(", ")}.` : "Every tier is sealed already.",
    });
  });
