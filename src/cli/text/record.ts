import { shortDigest } from "../../base/digest.js";
import type { Registration } from "../../registration/record.js";
import { isSealed } from "../../registration/record.js";
import type { Output } from "../action.js";
import { checkTable } from "./layout.js";

/** What `register` and `amend` print. */
export function recordOutput(record: Registration): Output {
  const { path, digest, kind, runs, preflight } = record;
  const unsealed = Object.keys(record.plan.tiers).filter((tier) => !isSealed(record, tier));
  const lines = [
    `${checkTable(preflight)}\n`,
    `Record ${shortDigest(digest)} is committed as ${path}.`,
    runs.length > 0 && `Results existed (${runs.join(", ")}), so what it adds stands as a registered extension.`,
    unsealed.length > 0
      ? `Next: add and build the items of ${unsealed.join(", ")}, then run: memfloor corpus seal`
      : "Next: memfloor run",
  ];
  return { json: { path, digest, kind, runs, unsealed, checks: preflight }, text: lines.filter(Boolean).join("\n") };
}
