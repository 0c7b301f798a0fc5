import { mean } from "simple-statistics";
import { present } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import { type ComparisonLine, compareSystems, type MeasuredRow } from "../outputs/compare.js";
import type { SavedRow } from "./saved.js";

function measured({ row, stamp: { score } }: SavedRow): MeasuredRow {
  if (!score) throw new InputError(`${row.place} was saved without being scored. Score it with --testset_path first.`);
  const rate = (flag: "compiled" | "passed"): number => mean(score.verdicts.map((verdict) => Number(verdict[flag])));
  const values = {
    run_rate: rate("passed"),
    compile_rate: rate("compiled"),
    edit_similarity: score.edit_similarity ?? null,
  };
  return { place: row.place, task: `${row.source}\n${row.test}`, level: row.level, language: row.language, values };
}

/** Compares scored evaluations with the first. They must have been made under the same rules. */
export function compareScored(systems: readonly { name: string; rows: readonly SavedRow[] }[]): ComparisonLine[] {
  const lines = compareSystems(systems.map(({ name, rows }) => ({ name, rows: rows.map(measured) })));
  const rules = systems.map(({ rows }) => present(rows[0]).stamp.score?.rules);
  const other = rules.findIndex((each) => each !== rules[0]);
  if (other < 0) return lines;
  throw new InputError(
    `${systems[0]?.name} has the ${rules[0]} rules' verdicts, and ${systems[other]?.name} the ${rules[other]} rules'. Score one again.`,
  );
}
