import { Command } from "@commander-js/extra-typings";
import { currentStudy, print, progress } from "../program.js";
import { recordOutput } from "./register.js";

export const amendCommand = new Command("amend")
  .description("commit a change to what is registered")
  .requiredOption("--reason <text>", "why it changes")
  .action(async ({ reason }) => {
    const { amend } = await import("../../workflow/register.js");
    print(await recordOutput(await amend(currentStudy(), reason, progress)));
  });
