import { groupBy, present, unique } from "../../base/collections.js";
import { castMask } from "../casts.js";
import { isCallee } from "../expressions.js";
import type { FunctionParts } from "../statements.js";
import { isFreeName } from "../tokens.js";
import type { IndexPair } from "./sequences.js";

/*
 * Follows variables through a long rewrite. There, aligning tokens fails: hundreds of statements look alike once names
 * are masked, and a decompiler swaps operands and folds statements together. So whole statements are aligned, by what
 * they hold in any order. Rare constants and calls pair the first few. Those give some variables their names, which
 * pair more statements in the next round.
 */

const ROUNDS = 3;
/** The most pairs of statements that are compared, which takes 25 MB. */
const MOST_PAIRS = 25_000_000;
/**
 * A variable keeps its name only if this share of its statements found a partner that has the name, or if both are
 * assigned in statements that hold something found nowhere else.
 */
const LEAST_SUPPORT = 0.35;

interface StatementBag {
  /** The variable that it assigns to, if it starts with one. */
  target?: string;
  variables: string[];
  /** Its constants, callees, keywords and operators. */
  marks: string[];
}

function statementsOf({ statements: tokens, variables }: FunctionParts): StatementBag[] {
  const declared = new Set(variables.map(({ name }) => name));
  const inCast = castMask(tokens);
  const all: StatementBag[] = [{ variables: [], marks: [] }];
  for (const [at, { kind, text }] of tokens.entries()) {
    const current = present(all.at(-1));
    if (/^[;{}]$/.test(text)) all.push({ variables: [], marks: [] });
    else if (inCast[at] || text === "(" || text === ")") continue;
    else if (declared.has(text) && isFreeName(tokens, at)) {
      if (current.variables.length + current.marks.length === 0) current.target = text;
      current.variables.push(text);
    } else if (kind === "number") current.marks.push(String(Number(text.replace(/[uUlL]+$/, ""))));
    else if (kind !== "identifier" || isCallee(tokens, at)) current.marks.push(text);
  }
  return all
    .filter((it) => it.variables.length + it.marks.length > 0)
    .map((it) => ({ ...it, variables: unique(it.variables) }));
}

/** Pairs bags of features in order, for the greatest total likeness. A feature counts for more the rarer it is. */
function alignBags(a: readonly string[][], b: readonly string[][]): (readonly [...IndexPair, likeness: number])[] {
  const counts = groupBy([...a, ...b].flat(), (feature) => feature);
  const weightOf = (feature: string): number =>
    Math.log(1 + (a.length + b.length) / present(counts.get(feature)).length);
  const weightOfAll = (features: string[]): number => features.reduce((sum, feature) => sum + weightOf(feature), 0);
  const likeness = (shared: number, one: number, other: number): number =>
    shared > 0 ? shared ** 2 / (one + other - shared) : 0;
  const holders = groupBy(
    b.flatMap((features, column) => features.map((feature) => ({ feature, column }))),
    ({ feature }) => feature,
  );
  const weights = b.map(weightOfAll);

  const [MATCH, SKIP_A, SKIP_B] = [0, 1, 2];
  const moves = new Uint8Array(a.length * b.length);
  const best = new Float64Array(b.length + 1);
  const shared = new Float64Array(b.length);
  for (const [row, features] of a.entries()) {
    shared.fill(0);
    for (const feature of features) {
      const weight = weightOf(feature);
      for (const { column } of holders.get(feature) ?? []) shared[column] = (shared[column] ?? 0) + weight;
    }
    const own = weightOfAll(features);
    let diagonal = 0;
    for (let column = 0; column < b.length; column++) {
      const [above, left] = [best[column + 1] ?? 0, best[column] ?? 0];
      const matched = diagonal + likeness(shared[column] ?? 0, own, weights[column] ?? 0);
      moves[row * b.length + column] = matched > Math.max(above, left) ? MATCH : above >= left ? SKIP_A : SKIP_B;
      best[column + 1] = Math.max(matched, above, left);
      diagonal = above;
    }
  }

  const pairs: [number, number, number][] = [];
  for (let row = a.length - 1, column = b.length - 1; row >= 0 && column >= 0; ) {
    const move = moves[row * b.length + column];
    const [one, other] = [present(a[row]), present(b[column])];
    if (move === MATCH) {
      const common = weightOfAll(one.filter((feature) => other.includes(feature)));
      pairs.push([row, column, likeness(common, weightOfAll(one), weightOfAll(other))]);
    }
    if (move !== SKIP_B) row--;
    if (move !== SKIP_A) column--;
  }
  return pairs;
}

/**
 * The name in `rewrite` of each variable of `original` that can be followed. Several may have one name, since a
 * decompiler splits a variable. `known` are names that are settled. Undefined if the two are too long to compare.
 */
export function followByStatements(
  original: FunctionParts,
  rewrite: FunctionParts,
  known: ReadonlyMap<string, string>,
): Map<string, string> | undefined {
  const [ours, theirs] = [statementsOf(original), statementsOf(rewrite)];
  if (ours.length * theirs.length > MOST_PAIRS) return undefined;
  let names = new Map(known);
  const unmistakable = new Set<string>();
  let support = new Map<string, number>();
  for (let round = 0; round < ROUNDS; round++) {
    const given = new Set(names.values());
    const bagOf = ({ marks }: StatementBag, named: string[]): string[] =>
      unique([...marks, ...named.map((name) => `variable ${name}`)]);
    const pairs = alignBags(
      ours.map((it) =>
        bagOf(
          it,
          it.variables.flatMap((variable) => names.get(variable) ?? []),
        ),
      ),
      theirs.map((it) =>
        bagOf(
          it,
          it.variables.filter((name) => given.has(name)),
        ),
      ),
    );
    const votes = new Map<string, Map<string, { weight: number; count: number }>>();
    const vote = (variable: string, name: string, weight: number): void => {
      const tally = votes.get(variable) ?? new Map();
      const before = tally.get(name) ?? { weight: 0, count: 0 };
      votes.set(variable, tally.set(name, { weight: before.weight + weight, count: before.count + 1 }));
    };
    for (const [row, column, likeness] of pairs) {
      const [one, other] = [present(ours[row]), present(theirs[column])];
      const targets = one.target && other.target ? ([one.target, other.target] as const) : undefined;
      if (targets) vote(...targets, likeness);
      if (targets && round === 0 && likeness > Math.log(ours.length)) unmistakable.add(targets.join());
      const rest = one.variables.filter((variable) => variable !== targets?.[0]);
      const explained = rest
        .map((variable) => names.get(variable))
        .filter((name) => other.variables.includes(name ?? ""));
      const open = other.variables.filter((name) => !explained.includes(name));
      for (const variable of rest) {
        const candidates = explained.includes(names.get(variable)) ? [present(names.get(variable))] : open;
        for (const name of candidates) vote(variable, name, likeness / candidates.length / 2);
      }
    }
    const winners = [...votes].map(([variable, tally]) => {
      const [name, { count }] = [...tally].reduce((first, next) => (next[1].weight > first[1].weight ? next : first));
      return { variable, name, count };
    });
    names = new Map([...winners.map(({ variable, name }) => [variable, name] as const), ...known]);
    support = new Map(winners.map(({ variable, count }) => [variable, count]));
  }
  const uses = groupBy(
    ours.flatMap(({ variables }) => variables),
    (variable) => variable,
  );
  const isSupported = (variable: string): boolean =>
    (support.get(variable) ?? 0) >= LEAST_SUPPORT * (uses.get(variable)?.length ?? 0);
  return new Map(
    [...names].filter(
      ([variable, name]) => known.has(variable) || unmistakable.has([variable, name].join()) || isSupported(variable),
    ),
  );
}
