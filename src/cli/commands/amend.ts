import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../study/paths.js";
import { printing } from "../action.js";

export const amendCommand = new Command("amend")
  .description("commit a change to what is registered")
  .requiredOption("--reason <text>", "why it changes")
  .action(
    printing(async ({ cwd, progress }, { reason }) => {
      const { amend } = await import("../../workflow/register.js");
      const { recordOutput } = await import("../text/record.js");
      return recordOutput(await amend(findStudy(cwd), reason, progress));
    }),
  );
