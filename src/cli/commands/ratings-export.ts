import { resolve } from "node:path";
import { findStudy } from "../../study/paths.js";
import { exportRatings } from "../../workflow/ratings/export.js";
import type { Context, Output } from "../context.js";

export default function (
  { cwd }: Context,
  options: { run?: string; pairs: string; repeats: string },
  file: string,
): Output {
  const wanted = { run: options.run, pairs: Number(options.pairs), repeats: Number(options.repeats) };
  const json = exportRatings(findStudy(cwd), resolve(cwd, file), wanted);
  return {
    json,
    text:
      `Wrote ${json.pairs} pairs from ${json.run}, and ${json.repeats} of them a second time, to ${file}.\n` +
      "Give the rater that file and the rubric in the judge's prompt. Then run: memfloor ratings import <file>",
  };
}
