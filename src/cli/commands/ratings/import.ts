import { Command } from "@commander-js/extra-typings";
import { currentStudy, print, progress, userPath } from "../../program.js";

export const ratingsImportCommand = new Command("import")
  .description("store a filled sheet as a numbered run")
  .argument("<file>")
  .option("--rater <name>", "a label for the person, which is committed", "rater")
  .action(async (file, { rater }) => {
    const { importRatings } = await import("../../../workflow/ratings/import.js");
    const json = await importRatings(currentStudy(), userPath(file), { rater, progress });
    print({
      json,
      text: `Stored ${json.ratings} ratings as ${json.run}; ${json.blank} rows were blank. Next: memfloor analyze`,
    });
  });
