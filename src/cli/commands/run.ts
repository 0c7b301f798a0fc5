import { Command, Option } from "@commander-js/extra-typings";
import { formatUsd } from "../../base/money.js";
import type { Forecast } from "../../run/dry-run.js";
import type { RunResult } from "../../run/run-study.js";
import { untilInterrupted } from "../interrupt.js";
import { currentStudy, print, progress, userPath } from "../program.js";
import { columns } from "../text/layout.js";
import { callsAndSpend, possiblyBilled } from "../text/spending.js";

function forecastText({ runs, calls, worstCaseUsd, budgetUsd, committedUsd, unsealed }: Forecast): string {
  const rows = runs.map((row) => [row.run, row.model, String(row.calls), formatUsd(row.worstCaseUsd)]);
  const lines = [
    columns([["Run", "Model", "Calls", "Worst case"], ...rows, ["All", "", String(calls), formatUsd(worstCaseUsd)]]),
    `\nThe worst case has every reply use all its max_tokens. ${formatUsd(committedUsd)} of the budget of ` +
      `${formatUsd(budgetUsd)} is used, and a run stops before it could pass that cap. No call was made.`,
    unsealed.length > 0 && `Not counted, since their items do not exist yet: ${unsealed.join(", ")}.`,
  ];
  return lines.filter(Boolean).join("\n");
}

/** Such as `0001-floor: 3 of 75 replies hold no answer (2 cut-off, 1 error).` */
function noAnswerLine({ id, calls, noAnswer }: RunResult): string[] {
  if (!noAnswer) return [];
  const total = Object.values(noAnswer).reduce((sum, count) => sum + count, 0);
  const causes = Object.entries(noAnswer).map(([why, count]) => `${count} ${why}`);
  return [`${id}: ${total} of ${calls} replies hold no answer${total > 0 ? ` (${causes.join(", ")})` : ""}.`];
}

export const runCommand = new Command("run")
  .description("execute or resume the plan's runs, in order")
  .argument("[name]")
  .option("--dry-run", "print the calls and their worst-case cost, and make none")
  .addOption(
    new Option("--export <file>", "write a run's requests as an OpenAI batch file").conflicts(["dryRun", "import"]),
  )
  .addOption(new Option("--import <file>", "read the replies to such a file").conflicts("dryRun"))
  .option("--model <name>", "the refiner to export, where the run has several")
  .option("--batch-id <id>", 'the id of a vendor batch whose submission was never answered, or "none"')
  .option("--keep-going", "go on even if a model's first replies all hold no answer")
  .option("--no-sandbox", "compile and run model-written C with your own rights; the run records it")
  .action(async (name, options) => {
    const root = currentStudy();
    if (options.dryRun) {
      const { dryRun } = await import("../../run/dry-run.js");
      const forecast = dryRun(root, name);
      return print({ json: forecast, text: forecastText(forecast) });
    }
    if (options.export !== undefined) {
      const { exportRequests } = await import("../../run/calls/batch-file.js");
      const json = await exportRequests(root, userPath(options.export), { name, model: options.model, progress });
      return print({
        json,
        text: `Wrote ${json.requests} requests of ${json.run} to ${options.export}. To have vLLM answer them, run:\n  ${json.command}\nThen read the replies with --import.`,
      });
    }
    if (options.import !== undefined) {
      const { importReplies } = await import("../../run/calls/batch-file.js");
      const json = await importReplies(root, userPath(options.import), { name, progress });
      const rest = json.owed > 0 ? `${json.owed} calls still have no reply.` : "The run is finished.";
      return print({
        json,
        text: `${json.run}: ${json.replies} new replies, ${json.known} known, ${json.failures} errors. ${rest}`,
      });
    }
    const { runStudy } = await import("../../run/run-study.js");
    const { sandbox, batchId, keepGoing } = options;
    const runs = await untilInterrupted((signal) =>
      runStudy(root, { name, progress, signal, sandbox, batchId, keepGoing }),
    );
    const table = columns(
      runs.map((run) => [run.id, run.alreadyFinished ? "already finished" : "finished", callsAndSpend(run)]),
    );
    print({
      json: { runs },
      text: [table, ...runs.flatMap(noAnswerLine), ...possiblyBilled(runs), "Next: memfloor analyze"].join("\n"),
    });
  });
