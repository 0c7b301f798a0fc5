import { resolve } from "node:path";
import { formatUsd } from "../../base/money.js";
import { dryRun, type Forecast } from "../../run/dry-run.js";
import { runStudy } from "../../run/run-study.js";
import { findStudy } from "../../study/paths.js";
import type { Context, Output } from "../context.js";
import { untilInterrupted } from "../interrupt.js";
import { columns } from "../layout.js";
import { describeTally, possiblyBilled } from "../tally-text.js";

interface Options {
  dryRun?: boolean;
  export?: string;
  import?: string;
  model?: string;
  batchId?: string;
  sandbox: boolean;
}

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

export default async function ({ cwd, progress }: Context, options: Options, name?: string): Promise<Output> {
  const root = findStudy(cwd);
  if (options.dryRun) {
    const forecast = dryRun(root, name);
    return { json: forecast, text: forecastText(forecast) };
  }
  if (options.export !== undefined) {
    const { exportRequests } = await import("../../run/calls/batch-file.js");
    const json = await exportRequests(root, resolve(cwd, options.export), { name, model: options.model, progress });
    return {
      json,
      text: `Wrote ${json.requests} requests of ${json.run} to ${options.export}. Read the replies with --import.`,
    };
  }
  if (options.import !== undefined) {
    const { importReplies } = await import("../../run/calls/batch-file.js");
    const json = await importReplies(root, resolve(cwd, options.import), { name, progress });
    const rest = json.owed > 0 ? `${json.owed} calls still have no reply.` : "The run is finished.";
    return {
      json,
      text: `${json.run}: ${json.replies} new replies, ${json.known} known, ${json.failures} errors. ${rest}`,
    };
  }
  const { sandbox, batchId } = options;
  const runs = await untilInterrupted(progress, (signal) =>
    runStudy(root, { name, progress, signal, sandbox, batchId }),
  );
  const table = columns(
    runs.map((run) => [run.id, run.alreadyFinished ? "already finished" : "finished", describeTally(run)]),
  );
  return { json: { runs }, text: [table, ...possiblyBilled(runs), "Next: memfloor analyze"].join("\n") };
}
