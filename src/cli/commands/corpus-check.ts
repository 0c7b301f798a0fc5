import type { Item } from "../../corpus/item.js";
import { type MeasureMatch, matchDifficulty } from "../../corpus/match.js";
import { itemPath, selectTiers } from "../../corpus/tiers.js";
import { readUnbuilt } from "../../corpus/unbuilt.js";
import { checkHarness } from "../../execution/study/check-harness.js";
import { findStudy } from "../../study/paths.js";
import { LEVELS } from "../../study/vocabulary.js";
import type { Context, Output } from "../context.js";

function matchTable(tier: string, reference: string, rows: MeasureMatch[]): string[] {
  const spread = ({ mean, sd }: MeasureMatch["tier"]): string => `${mean.toFixed(1)} ± ${sd.toFixed(1)}`;
  const line = (...cells: string[]): string => `  ${cells.map((cell) => cell.padEnd(12)).join(" ")}`.trimEnd();
  return [
    line("measure", reference, tier, "in range", "p"),
    ...rows.map(({ measure, overlap, p, ...row }) =>
      line(measure, spread(row.reference), spread(row.tier), `${Math.round(100 * overlap)}%`, p.toFixed(2)),
    ),
  ];
}

const difficulties = (items: Item[]) => items.map(({ difficulty }) => difficulty);

export default async function corpusCheck(
  { cwd, progress }: Context,
  { sandbox }: { sandbox: boolean },
  names: string[],
): Promise<Output> {
  const root = findStudy(cwd);
  const reference = selectTiers(root).find(({ levels, novel }) => levels && !novel)?.name;
  const tiers = [];
  const lines: string[] = [];
  for (const { name: tier, levels = LEVELS, novel } of selectTiers(root, names)) {
    const { items, faults } = readUnbuilt(root, tier);
    const found = await checkHarness(items, levels, { sandbox, cwd: root, progress });
    const problems = [
      ...faults,
      ...found.map(
        ({ item, level, problem }) => `${itemPath(tier, item.id)}${level ? ` at -${level}` : ""}: ${problem}`,
      ),
    ];
    const verdict = problems.length === 0 ? "each passes, and no stub does" : `${problems.length} to mend`;
    lines.push(`${tier}: ${items.length} items at ${levels.join(", ")}; ${verdict}.`, ...problems.map((p) => `  ${p}`));
    const theirs = novel && reference && items.length > 0 ? readUnbuilt(root, reference).items : [];
    const match = theirs.length > 0 ? matchDifficulty(difficulties(theirs), difficulties(items)) : null;
    if (match && reference) lines.push(...matchTable(tier, reference, match));
    tiers.push({ tier, items: items.length, levels, problems, match: match && { reference, measures: match } });
  }
  return { json: { tiers }, text: lines.join("\n"), exitCode: tiers.some(({ problems }) => problems.length) ? 1 : 0 };
}
