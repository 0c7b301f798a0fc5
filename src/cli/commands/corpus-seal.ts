import { findStudy } from "../../study/paths.js";
import { sealCorpus } from "../../workflow/register.js";
import type { Context, Output } from "../context.js";

export default async function ({ cwd, progress }: Context): Promise<Output> {
  const sealed = await sealCorpus(findStudy(cwd), progress);
  return {
    json: { sealed },
    text: sealed.length > 0 ? `Sealed and committed ${sealed.join(", ")}.` : "Every tier is sealed already.",
  };
}
