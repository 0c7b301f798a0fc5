import { Command } from "@commander-js/extra-typings";
import { shortDigest } from "../../base/digest.js";
import { formatUsd } from "../../base/money.js";
import { findStudy } from "../../study/paths.js";
import { printing } from "../action.js";
import { columns } from "../text/layout.js";
import { callsAndSpend, possiblyBilled } from "../text/spending.js";

export const statusCommand = new Command("status").description("show where the study stands").action(
  printing(async ({ cwd }) => {
    const { studyStatus } = await import("../../workflow/inspect/status.js");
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
    const table = columns(runs.map((run) => [run.id ?? run.name, run.state, run.standing, callsAndSpend(run)]));
    return {
      json: status,
      text: [head, "", table, ...possiblyBilled(runs), ...(gate ? [] : ["", `Next: ${next}`])].join("\n"),
    };
  }),
);
