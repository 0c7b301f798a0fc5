import { resolve } from "node:path";
import { findStudy } from "../../study/paths.js";
import { importRatings } from "../../workflow/ratings/import.js";
import type { Context, Output } from "../context.js";

export default async function (
  { cwd, progress }: Context,
  { rater }: { rater: string },
  file: string,
): Promise<Output> {
  const json = await importRatings(findStudy(cwd), resolve(cwd, file), { rater, progress });
  return {
    json,
    text: `Stored ${json.ratings} ratings as ${json.run}; ${json.blank} rows were blank. Next: memfloor analyze`,
  };
}
