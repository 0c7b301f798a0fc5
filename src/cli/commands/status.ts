import { shortDigest } from "../../base/digest.js";
import { formatUsd } from "../../base/money.js";
import { findStudy } from "../../study/paths.js";
import { studyStatus } from "../../workflow/status.js";
import type { Context, Output } from "../context.js";
import { columns } from "../layout.js";
import { describeTally, possiblyBilled } from "../tally-text.js";

export default async function ({ cwd }: Context): Promise<Output> {
  const status = await studyStatus(findStudy(cwd));
  const { title, registration, gate, tiers, runs, budgetUsd, next } = status;
  if (!registration) return { json: status, text: gate ?? "" };
  const used = runs.reduce((sum, { committedUsd }) => sum + committedUsd, 0);
  const head = columns([
    ["Study", title ?? ""],
    [
      "Record",
      `${shortDigest(registration.digest)} of ${registration.date.slice(0, 10)}; amendments: ${registration.amendments}`,
    ],
    ["Gate", gate === null ? "open" : `closed. ${gate}`],
    ["Tiers", tiers.map(({ name, sealed }) => `${name} ${sealed ? "sealed" : "not sealed"}`).join(", ")],
    ["Budget", `${formatUsd(used)} of ${formatUsd(budgetUsd)}`],
  ]);
  const table = columns(runs.map((run) => [run.id ?? run.name, run.state, run.standing, describeTally(run)]));
  return {
    json: status,
    text: [head, "", table, ...possiblyBilled(runs), ...(gate ? [] : ["", `Next: ${next}`])].join("\n"),
  };
}
