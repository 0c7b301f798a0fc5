import type { MeasureMatch } from "../../corpus/source/match.js";
import { columns } from "./layout.js";

const spread = ({ mean, sd }: MeasureMatch["tier"]): string => `${mean.toFixed(1)} ± ${sd.toFixed(1)}`;

/** A tier beside its reference, on each measure of difficulty. */
export function difficultyTable(tier: string, reference: string, match: readonly MeasureMatch[]): string {
  const rows = match.map((row) => [
    row.measure,
    spread(row.reference),
    spread(row.tier),
    row.overlap.toFixed(2),
    `${row.p.toFixed(2)}${row.matched ? "" : "  unmatched"}`,
  ]);
  return columns([["measure", reference, tier, "overlap", "p"], ...rows]);
}
