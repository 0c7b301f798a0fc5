import { Command } from "@commander-js/extra-typings";
import { findStudy } from "../../study/paths.js";
import { printing } from "../action.js";
import { checkTable } from "../text/layout.js";

export const verifyCommand = new Command("verify")
  .description("check the whole chain, from registration to figures")
  .action(
    printing(async ({ cwd, progress }) => {
      const { verify } = await import("../../workflow/verify/verify.js");
      const checks = await verify(findStudy(cwd), progress);
      const any = (wanted: string): boolean => checks.some(({ status }) => status === wanted);
      const shown = checks.map((check) =>
        check.status === "unchecked" ? { ...check, status: "could not check" } : check,
      );
      return { json: { checks }, text: checkTable(shown), exitCode: any("fail") ? 1 : any("unchecked") ? 3 : 0 };
    }),
  );
