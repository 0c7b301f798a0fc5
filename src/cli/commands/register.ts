import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../study/paths.js";
import { printing } from "../action.js";

export const registerCommand = new Command("register")
  .description("commit the plan, its prompts and the corpus's hashes")
  .action(
    printing(async ({ cwd, progress }) => {
      const { register } = await import("../../workflow/register.js");
      const { recordOutput } = await import("../text/record.js");
      return recordOutput(await register(findStudy(cwd), progress));
    }),
  );
