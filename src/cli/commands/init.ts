import { Command, Option } from "@commander-js/extra-typings";
import { PATHS } from "../../study/paths.js";
import { print, userPath } from "../program.js";

export const initCommand = new Command("init")
  .description("make a study: a git repository with a plan, prompts and a built corpus")
  .argument("<dir>")
  .addOption(
    new Option("--template <name>", "the plan to start from").choices(["default", "paper"]).default("default" as const),
  )
  .action(async (dir, { template }) => {
    const { initStudy } = await import("../../workflow/init.js");
    const root = await initStudy(userPath(dir), template);
    print({
      json: { root, template },
      text: `Made a study in ${root}\nRead ${PATHS.plan} there, then run: memfloor register`,
    });
  });
