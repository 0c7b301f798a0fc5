import { Command } from "@commander-js/extra-typings";
import { shortDigest } from "../../base/digest.js";
import { formatUsd } from "../../base/money.js";
import { currentStudy, print } from "../program.js";
import { columns } from "../text/layout.js";
import { callsAndSpend, possiblyBilled } from "../text/spending.js";

export const statusCommand = new Command("status").description("show where the study stands").action(async () => {
  const { studyStatus } = await import("../../workflow/inspect/status.js");
  const status = await studyStatus(currentStudy());
  const { title, registration, gate, tiers, runs, budgetUsd, next } = status;
  if (!registration) return print({ json: status, text: gate ?? "" });
  const head = columns([
    ["Study", title ?? ""],
    [
      "Record",
      `${shortDigest(registration.digest)} of ${registration.date.slice(0, 10)}; amendments: ${registration.amendments}`,
    ],
    ["Gate", gate === null ? "open" : `closed. ${gate}`],
    ["Tiers", tiers.map(({ name, sealed }) => `${name} ${sealed ? "sealed" : "not sealed"}`).join(", ")],
    ["Budget", `${formatUsd(status.committedUsd)} of ${formatUsd(budgetUsd)}`],
  ]);
  const table = columns(runs.map((run) => [run.id ?? run.name, run.state, run.standing, callsAndSpend(run)]));
  print({
    json: status,
    text: [head, "", table, ...possiblyBilled(runs), ...(gate ? [] : ["", `Next: ${next}`])].join("\n"),
  });
});
