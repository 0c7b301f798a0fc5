import { Command } from "@commander-js/extra-typings";
import { groupBy } from "../../base/collections.js";
import { firstFew } from "../../base/first-few.js";
import { formatUsd } from "../../base/money.js";
import type { PilotCall, PilotResult } from "../../workflow/pilot.js";
import { wholeNumber } from "../flags.js";
import { untilInterrupted } from "../interrupt.js";
import { currentStudy, print, progress } from "../program.js";
import { columns } from "../text/layout.js";

const MOST_LINES = 30;

/** For each run and refiner: one reply that holds an answer, and one for each cause of failure. */
function sampleReplies(calls: PilotCall[]): string[] {
  return [...groupBy(calls, ({ run, arm, failure }) => `${run} ${arm} ${failure}`).values()].flatMap(([call]) => {
    if (!call) return [];
    const { run, arm, tier, item, level, condition, reply, failure } = call;
    const heading = `--- ${run}, ${arm}: ${tier}/${item} at ${level}, ${condition}${failure ? `. No answer: ${failure}` : ""}`;
    const lines = (reply.text.trim() || `(${reply.stopReason})`).split("\n");
    return [heading, ...firstFew(lines, MOST_LINES, " lines"), ""];
  });
}

function pilotText(result: PilotResult): string {
  const { arms, calls, items, spentUsd, committedUsd, budgetUsd, projectedUsd, worstCaseUsd, unsealed } = result;
  const rows = arms.map(({ run, refiner, ...arm }) => {
    const failed = calls.filter((call) => call.run === run && call.arm === refiner && call.failure);
    const causes = [...groupBy(failed, ({ failure }) => failure)].map(([cause, all]) => `${all.length} ${cause}`);
    const inStudy = `${arm.studyCalls} calls, about ${formatUsd(arm.projectedUsd)}`;
    return [run, refiner, String(arm.calls), causes.join(", ") || "none", formatUsd(arm.usd), inStudy];
  });
  const repeated = calls.filter(({ isNew }) => !isNew).length;
  const leftOut = Object.entries(items).map(([tier, ids]) => `${tier}: ${ids.join(", ")}`);
  const notes = [
    `This pilot cost ${formatUsd(spentUsd)}${repeated > 0 ? `, as ${repeated} of its calls had been made before` : ""}. ` +
      `${formatUsd(committedUsd)} of the budget of ${formatUsd(budgetUsd)} is used.`,
    `The study's refine runs would cost about ${formatUsd(projectedUsd)} more. At worst, all its runs cost ${formatUsd(worstCaseUsd)}.`,
    committedUsd + projectedUsd > budgetUsd + 1e-9 &&
      "That is more than the budget has left. Raise budget_usd before you register.",
    unsealed.length > 0 && `Not tried or counted, since their items do not exist yet: ${unsealed.join(", ")}.`,
    `These items are left out of the study. ${leftOut.join("; ")}`,
    "--json gives every reply. Next: change the plan or a prompt and pilot again, or run: memfloor register",
  ];
  const table = columns([["Run", "Refiner", "Calls", "No answer", "Cost", "In the study"], ...rows]);
  return [...sampleReplies(calls), table, "", ...notes.filter(Boolean)].join("\n");
}

export const pilotCommand = new Command("pilot")
  .description("try the plan on a few items before you register it; they then leave the study")
  .option("--items <n>", "from each tier", wholeNumber({ least: 1, most: 1000 }), 3)
  .option("--batch-id <id>", 'the id of a vendor batch whose submission was never answered, or "none"')
  .action(async (options) => {
    const { pilot } = await import("../../workflow/pilot.js");
    const result = await untilInterrupted((signal) => pilot(currentStudy(), { ...options, progress, signal }));
    print({ json: result, text: pilotText(result) });
  });
