import { resolve } from "node:path";
import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../../study/paths.js";
import { printing } from "../../action.js";

export const ratingsImportCommand = new Command("import")
  .description("store a filled sheet as a numbered run")
  .argument("<file>")
  .option("--rater <name>", "a label for the person, which is committed", "rater")
  .action(
    printing(async ({ cwd, progress }, file, { rater }) => {
      const { importRatings } = await import("../../../workflow/ratings/import.js");
      const json = await importRatings(findStudy(cwd), resolve(cwd, file), { rater, progress });
      return {
        json,
        text: `Stored ${json.ratings} ratings as ${json.run}; ${json.blank} rows were blank. Next: memfloor analyze`,
      };
    }),
  );
