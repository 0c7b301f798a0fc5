import { leaksIn } from "../../ablation/leaks.js";
import { readNamedText } from "../../ablation/named-text.js";
import { acrossTiers } from "../../analysis/floor/across-tiers.js";
import { groupBy, present, unique } from "../../base/collections.js";
import { DIALECTS } from "../../decompilers/dialect.js";
import { levelsOf, refineRuns } from "../../plan/design.js";
import { ablateTier } from "../../run/calls/refine-inputs.js";
import { subtokens } from "../../scoring/similarity.js";
import { type CheckResult, type PreflightInput, someOf, type TierInUse } from "./check.js";

/** The very draws that each run will send. */
export function checkDraws({ plan, tiers }: PreflightInput): CheckResult {
  return acrossTiers(
    tiers.map(({ name: tier, items }) => {
      const checks = refineRuns(plan)
        .filter(([, spec]) => spec.tiers.includes(tier))
        .flatMap(([run, spec]) =>
          ablateTier(plan.seed, spec, levelsOf(plan, spec, tier), items).manipulation.map((check) => ({
            run,
            ...check,
          })),
        );
      const failed = checks.filter(({ status }) => status === "fail");
      const held = unique(checks.filter(({ status }) => status === "pass").map(({ condition }) => condition));
      const detail = failed.map(({ run, condition, detail }) => `${condition} in run ${run}: ${detail}`).join(" ");
      return { tier, passed: failed.length === 0, detail: detail || `${held.join(", ") || "no condition"} passed.` };
    }),
  );
}

const textsOf = ({ items, levels }: TierInUse) =>
  items.flatMap((item) => levels.map((level) => ({ item, level, ...present(item.levels[level]) })));

const wordsOf = (text: string): string[] => [...subtokens(text.replace(/\\./g, " "))];

/** Shorter words, such as `n` or `len`, turn up in any string by chance. */
const SHORTEST_TELLING_WORD = 4;

/** Renaming leaves strings, library calls and types. That is listed, and fails where it spells out a source's own name. */
export function checkLeaks({ tiers }: PreflightInput): CheckResult {
  return acrossTiers(
    tiers.map((tier) => {
      const found = textsOf(tier).map(({ item, text, dialect }) => ({
        item,
        ...leaksIn(readNamedText(text, DIALECTS[dialect])),
      }));
      const telling = found.filter(({ item, strings, calls, symbols }) => {
        const words = new Set(strings.flatMap(wordsOf));
        const own = [item.id, item.target, ...item.variables.map(({ name }) => name)].flatMap(wordsOf);
        return (
          [...calls, ...symbols].includes(item.target) ||
          own.some((word) => word.length >= SHORTEST_TELLING_WORD && words.has(word))
        );
      });
      const listed = (["strings", "calls", "types"] as const).map((kind) => {
        const items = unique(found.filter((leaks) => leaks[kind].length > 0).map(({ item }) => item.id));
        const examples = someOf(unique(found.flatMap((leaks) => leaks[kind])).map((leak) => leak.slice(0, 40)));
        return `${kind === "calls" ? "library calls" : kind} in ${items.length}${examples && ` (${examples})`}`;
      });
      const told = someOf(unique(telling.map(({ item }) => item.id)));
      const detail = `of ${tier.items.length} items, ablation leaves ${listed.join(", ")}.`;
      return {
        tier: tier.name,
        passed: !told,
        detail: told ? `${detail} The source's own names show in ${told}.` : detail,
      };
    }),
  );
}

/** Two items with one text count twice in n, which fails. Two levels of an item are averaged, and only cost a call. */
export function checkDuplicates({ tiers }: PreflightInput): CheckResult {
  const withoutAddresses = (text: string): string => text.replace(/(?<=[A-Za-z]_|r0x)[0-9a-f]{8}\b/g, "");
  const copies = [...groupBy(tiers.flatMap(textsOf), ({ text }) => withoutAddresses(text)).values()];
  return acrossTiers(
    tiers.map(({ name: tier }) => {
      const here = copies.filter((group) => group.some(({ item }) => item.tier === tier));
      const itemsOf = (group: (typeof copies)[number]): string[] =>
        unique(group.map(({ item }) => `${item.tier}/${item.id}`));
      const twins = unique(
        here.map(itemsOf).flatMap((names) => (names.length > 1 ? [names.slice(0, 3).join(" = ")] : [])),
      );
      const repeated = here.reduce((sum, group) => sum + group.length - itemsOf(group).length, 0);
      const across = twins.length > 0 ? `items share an input: ${someOf(twins)}` : "no two items share an input";
      return {
        tier,
        passed: twins.length === 0,
        detail: `${across}; ${repeated} inputs repeat another level of their item.`,
      };
    }),
  );
}
