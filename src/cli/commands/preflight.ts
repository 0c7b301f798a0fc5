import { Command } from "@commander-js/extra-typings";
import { currentStudy, print, progress } from "../program.js";
import { checkTable } from "../text/layout.js";

export const preflightCommand = new Command("preflight")
  .description("test the instruments on this corpus, at no cost")
  .action(async () => {
    const { blockingChecks, preflight } = await import("../../workflow/preflight/preflight.js");
    const checks = await preflight(currentStudy(), progress);
    const blocked = blockingChecks(checks).length > 0;
    const outcome = blocked ? "The plan cannot be registered as it stands." : "Nothing here blocks registration.";
    const carried =
      !blocked && checks.some(({ status }) => status === "fail") ? " Failed checks carry into the verdicts." : "";
    print({ json: { checks }, text: `${checkTable(checks)}\n\n${outcome}${carried}`, exitCode: blocked ? 1 : 0 });
  });
