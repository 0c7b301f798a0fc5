import { resolve } from "node:path";
import { findStudy } from "../../study/paths.js";
import { exportRatings } from "../../workflow/ratings/export.js";
import type { Context, Output } from "../context.js";

export default function (
  { cwd }: Context,
  options: { run?: string; pairs: number; repeats: number },
  file: string,
): Output {
  const json = exportRatings(findStudy(cwd), resolve(cwd, file), options);
  return {
    json,
    text:
      `Wrote ${json.pairs} pairs from ${json.run}, and ${json.repeats} of them a second time, to ${file}.\n` +
      "Give the rater that file and the rubric in the judge's prompt. Then run: memfloor ratings import <file>",
  };
}
