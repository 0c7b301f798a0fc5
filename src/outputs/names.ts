/** Scores the variable names of outputs as a study does under the pairing `match`, which needs no debug information. */
import { readAnswer } from "../answer/answer.js";
import { present, unique } from "../base/collections.js";
import { memoized } from "../base/memoized.js";
import type { Progress } from "../base/progress.js";
import { seededRandom } from "../base/random.js";
import type { Metric } from "../base/vocabulary.js";
import type { NamedThing } from "../corpus/item.js";
import { DIALECTS } from "../decompilers/dialect.js";
import { drawDecoys, matchNames, meanSimilarity, type Truth } from "../scoring/pairing/match.js";
import { loadSimilarities } from "../scoring/similarity.js";

/** A study gives each item 24 decoys. A large file needs fewer for each, since its mean still rests on thousands. */
const DECOYS = { most: 24, least: 4, inAll: 10_000 };

export interface NamedPair {
  source: string;
  /** The function's name in the source, if the record gives it. */
  name: string | undefined;
  outputs: string[];
}

export interface NameScore {
  score: number;
  /** What the same names score against the names of other functions of like size. Null if there is no other. */
  chance: number | null;
}

export interface NamesOfOutput {
  /** The share of the row's outputs that hold a whole function. */
  answered: number;
  /** Null where the source has no variable. */
  names: Partial<Record<Metric, NameScore>> | null;
}

interface FunctionWithNames {
  name: string;
  /** Its parameters and locals. */
  variables: NamedThing[];
}

/** The function in a text, and of several the one called `name`. `main` counts only if it is asked for. */
function functionIn(text: string, name: string | undefined): FunctionWithNames | undefined {
  const answer = readAnswer({ text, stop: "end" }, { name });
  if (answer.kind === "none") return undefined;
  const { parameters, locals } = answer.target;
  const variables = [
    ...parameters.map(({ name }) => ({ name, kind: "parameter" as const })),
    ...locals.map(({ name }) => ({ name, kind: "local" as const })),
  ].filter((variable) => variable.name !== "");
  return { name: answer.target.name, variables };
}

const average = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The first of `metrics` chooses the pairs. A name that a decompiler made up, such as `iVar1` or `a2`, earns nothing. */
export async function scoreNames(
  pairs: readonly NamedPair[],
  metrics: readonly Metric[],
  progress: Progress,
): Promise<NamesOfOutput[]> {
  // In the order of their text, so that the decoys do not depend on the order of the rows.
  const sources = [...new Map(pairs.map(({ source, name }) => [source, name]))].sort(([a], [b]) => (a < b ? -1 : 1));
  const indexOf = new Map(sources.map(([source], at) => [source, at]));
  const originals = sources.map(([source, name]) => functionIn(source, name) ?? functionIn(source, "main"));
  const truths = originals.map((original) => original?.variables ?? []);
  const isMadeUp = memoized(String, (name: string) =>
    Object.values(DIALECTS).some(({ madeUpKind }) => madeUpKind(name) === "variable"),
  );
  const offers = pairs.map(({ source, outputs, name }, at) => {
    progress.advance("Reading", at + 1, pairs.length);
    return outputs.map((text) => {
      const variables = functionIn(text, name ?? originals[present(indexOf.get(source))]?.name)?.variables;
      return (
        variables &&
        unique(variables.map((variable) => variable.name))
          .filter((each) => !isMadeUp(each))
          .sort()
      );
    });
  });

  const allNames = new Set<string>();
  for (const truth of truths) for (const { name } of truth) allNames.add(name);
  for (const names of offers.flat()) for (const name of names ?? []) allNames.add(name);
  const similarities = [...(await loadSimilarities(metrics, allNames, progress))];
  const count = Math.min(DECOYS.most, Math.max(DECOYS.least, Math.ceil(DECOYS.inAll / sources.length)));
  const decoys = drawDecoys(truths, count, seededRandom("score"));
  const chooser = present(similarities[0])[1];

  return pairs.map(({ source }, row) => {
    const at = present(indexOf.get(source));
    const [truth, repeats] = [present(truths[at]), present(offers[row])];
    const answered = average(repeats.map((names) => Number(names !== undefined)));
    if (truth.length === 0) return { answered, names: null };
    /** For each metric, the mean score of the repeats against `lists`. */
    const against = (lists: readonly (readonly Truth[])[]): number[] => {
      const totals = similarities.map(() => 0);
      for (const offered of repeats) {
        for (const list of lists) {
          const matched = matchNames(offered ?? [], list, chooser);
          similarities.forEach(([, similarity], column) => {
            totals[column] = present(totals[column]) + meanSimilarity(matched, list, similarity);
          });
        }
      }
      return totals.map((total) => total / (repeats.length * lists.length));
    };
    const others = present(decoys[at]);
    const [scores, chances] = [against([truth]), others.length > 0 ? against(others) : []];
    const names = similarities.map(([metric], column): [Metric, NameScore] => [
      metric,
      { score: present(scores[column]), chance: chances[column] ?? null },
    ]);
    return { answered, names: Object.fromEntries(names) };
  });
}
