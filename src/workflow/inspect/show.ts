import { type NamePair, namePairs } from "../../analysis/name-pairs.js";
import { runsOfKind } from "../../analysis/study.js";
import { answerOfCall } from "../../answer/answer.js";
import { groupBy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { didYouMean } from "../../base/suggest.js";
import { GCC_LEVELS, type Level, sortLevels } from "../../base/vocabulary.js";
import type { Item } from "../../corpus/item.js";
import { type Call, cellId, type Evidence, type Execution } from "../../run/evidence/evidence.js";
import { loadEvidence } from "../../run/evidence/load-evidence.js";
import { declaredRun } from "../../run/open-study.js";
import { readTwin, type TwinReading } from "../../scoring/recall/twin-lines.js";

export interface ShownCall extends Call {
  run: string;
  /** What was read out of the reply, or null if it held no function or the model did not finish it. */
  code: string | null;
  pairs: NamePair[];
  /** For a twin: its edit, what the reply made of it, and how the reply behaved if it has been executed. */
  twin?: TwinReading & { behaviour?: Execution["twin"] };
}

export interface ShownItem {
  tier: string;
  item: string;
  source?: string;
  decompilations: { level: string; text: string }[];
  calls: ShownCall[];
}

function findItem({ corpus }: Evidence, name: string): Item {
  const items = [...corpus.values()].flat();
  const wanted = name.replace(/^corpus\//, "").replace(/\.c$/, "");
  const [item, ...others] = items.filter(({ tier, id }) => wanted === id || wanted === `${tier}/${id}`);
  if (!item)
    throw new InputError(
      `No sealed item is called "${name}". ${didYouMean(
        wanted,
        items.map(({ id }) => id),
      )}`,
    );
  if (others.length > 0)
    throw new InputError(`Several tiers have an item ${name}. Name one, such as ${item.tier}/${item.id}.`);
  return item;
}

/** One item, given as `id` or `tier/id`, from its source to its scored names in every finished run. */
export async function showItem(
  root: string,
  name: string,
  only: { run?: string; level?: Level } = {},
): Promise<ShownItem> {
  const evidence = await loadEvidence(root);
  if (only.run !== undefined) declaredRun(evidence.plan, only.run);
  const { tier, id, source, levels } = findItem(evidence, name);
  const known = sortLevels([...GCC_LEVELS, ...Object.keys(levels)]);
  if (only.level !== undefined && !known.includes(only.level)) {
    throw new InputError(`${tier}/${id} has no level "${only.level}". ${didYouMean(only.level, known)}`);
  }
  const pairs = groupBy(await namePairs(evidence, { tier, item: id }), (pair) => `${pair.run}/${cellId(pair)}`);
  const behaviours = new Map<string, Execution["twin"]>(
    runsOfKind(evidence, "execute").flatMap(({ spec, executions }) =>
      executions.filter(({ twin }) => twin).map((cell) => [`${spec.of}/${cellId(cell)}`, cell.twin] as const),
    ),
  );
  const atLevel = ({ level }: { level: string }): boolean => level === (only.level ?? level);
  const calls = evidence.runs.flatMap((run) =>
    (run.kind === "refine" && run.name === (only.run ?? run.name) ? run.calls : [])
      .filter((call) => call.tier === tier && call.item === id && atLevel(call))
      .map((call): ShownCall => {
        const answer = answerOfCall(call);
        const code = answer.kind === "code" ? answer.code : null;
        const key = `${run.name}/${cellId(call)}`;
        const read =
          call.condition === "twin" ? readTwin(levels[call.level]?.text ?? "", call.input, answer) : undefined;
        const twin = read && { ...read, behaviour: behaviours.get(key) };
        return { run: run.name, ...call, code, pairs: pairs.get(key) ?? [], twin };
      }),
  );
  const decompilations = Object.entries(levels).map(([level, { text }]) => ({ level, text }));
  return { tier, item: id, source, decompilations: decompilations.filter(atLevel), calls };
}
