import { Command } from "@commander-js/extra-typings";
import { FLAG_GROUPS } from "../../reexec/flags.js";
import type { ReexecOptions } from "../../reexec/options.js";
import { untilInterrupted } from "../interrupt.js";
import { print, progress, userPath } from "../program.js";
import { spareTheCores } from "../v8-flags.js";

/** These flags come from a table, not a typed chain. `reexec` checks their values by the same table. */
function withFlags(command: Command): Command {
  for (const [heading, flags] of Object.entries(FLAG_GROUPS)) {
    command.optionsGroup(heading);
    for (const [name, { value, help, negated }] of Object.entries(flags)) {
      command.option(`--${negated ? "no-" : ""}${name} ${value}`.trim(), help);
    }
  }
  return command;
}

export const reexecCommand = withFlags(
  new Command("reexec").description("LLM4Decompile's evaluation, sandboxed; needs no study"),
).action(async (options) => {
  spareTheCores();
  // On a first run, gcc builds this while the rest is being loaded. The sandbox asks again, and reports a failure.
  (await import("../../sandbox/build-runner.js")).buildRunner().catch(() => {});
  const { reexec } = await import("../../reexec/reexec.js");
  const { ratesText } = await import("../text/rates.js");
  const context = { cwd: userPath("."), progress, whileGenerating: untilInterrupted };
  const { result, saved, systems, comparison } = await reexec(options, context);
  const table = comparison && (await import("../../outputs/comparison-table.js")).comparisonTable;
  // A table stands alone on standard output, so that it can be sent to a file.
  if (table && saved) progress.notice(`Saved to ${saved}`);
  const { format }: ReexecOptions = options;
  const parts = table
    ? [table(comparison, format).trimEnd()]
    : [result && ratesText(result), saved && `Saved to ${saved}`];
  print({ json: { ...result, saved, systems, comparison }, text: parts.filter(Boolean).join("\n") });
});
