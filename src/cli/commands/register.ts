import { Command } from "@commander-js/extra-typings";
import { shortDigest } from "../../base/digest.js";
import type { Registration } from "../../registration/record.js";
import { currentStudy, type Output, print, progress } from "../program.js";
import { checkTable } from "../text/layout.js";

/** What `register` and `amend` print. */
export async function recordOutput(record: Registration): Promise<Output> {
  const { isSealed } = await import("../../registration/record.js");
  const { path, digest, kind, runs, preflight, leftOut } = record;
  const unsealed = Object.keys(record.plan.tiers).filter((tier) => !isSealed(record, tier));
  const lines = [
    `${checkTable(preflight)}\n`,
    `Record ${shortDigest(digest)} is committed as ${path}.`,
    leftOut && `Pilots used ${Object.values(leftOut).flat().length} items, which are left out of every run.`,
    runs.length > 0 && `Results existed (${runs.join(", ")}), so what it adds stands as a registered extension.`,
    unsealed.length > 0
      ? `Next: add and build the items of ${unsealed.join(", ")}, then run: memfloor corpus seal`
      : "Next: memfloor run",
  ];
  return {
    json: { path, digest, kind, runs, unsealed, leftOut, checks: preflight },
    text: lines.filter(Boolean).join("\n"),
  };
}

export const registerCommand = new Command("register")
  .description("commit the plan, its prompts and the corpus's hashes")
  .action(async () => {
    const { register } = await import("../../workflow/register.js");
    print(await recordOutput(await register(currentStudy(), progress)));
  });
