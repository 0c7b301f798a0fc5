import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../../study/paths.js";
import { printing } from "../../action.js";

export const corpusSealCommand = new Command("seal").description("commit the hashes of each complete tier").action(
  printing(async ({ cwd, progress }) => {
    const { sealCorpus } = await import("../../../workflow/register.js");
    const sealed = await sealCorpus(findStudy(cwd), progress);
    return {
      json: { sealed },
      text: sealed.length > 0 ? `Sealed and committed ${sealed.join(", ")}.` : "Every tier is sealed already.",
    };
  }),
);
