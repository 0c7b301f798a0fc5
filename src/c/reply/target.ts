import { isCallee } from "../expressions.js";
import { type Definition, isMemberOrOperator, type Piece } from "../outline.js";
import { kindsOf } from "../prototype.js";
import type { Token } from "../tokens.js";

const DRIVER_NAME = /^(?:(?:run_?)?tests?|demo|example|usage)(?![a-z])/;

/** Whether a function only runs the others, as `main` or `test_sum` does. */
export function isDriver({ name, parameters }: Definition): boolean {
  return name === "main" || (parameters.length === 0 && DRIVER_NAME.test(name));
}

function sameTokens(a: Definition, b: Definition): boolean {
  return a.tokens.length === b.tokens.length && a.tokens.every((token, at) => token.text === b.tokens[at]?.text);
}

/** The names that a function's body uses, less its own. */
function mentions({ name, tokens, bodyAt }: Definition): string[] {
  return tokens.flatMap((token, at) =>
    at > bodyAt && token.kind === "identifier" && token.text !== name ? token.text : [],
  );
}

/** What a rewrite tends to keep: operators, keywords, literals and the names of callees. */
function landmarks(tokens: readonly Token[]): Set<string> {
  const kept = tokens.filter((token, at) => token.kind !== "identifier" || isCallee(tokens, at));
  return new Set(kept.map(({ kind, text }) => (kind === "number" ? String(Number(text)) : text)));
}

/** How like the input a candidate is: 1 for the same number of parameters, plus the share of landmarks in common. */
function likeness(candidate: Definition, input: Definition, wanted: ReadonlySet<string>): number {
  const own = landmarks(candidate.tokens);
  const shared = [...own].filter((landmark) => wanted.has(landmark)).length;
  const overlap = shared / (candidate.complete ? own.size + wanted.size - shared : own.size);
  return Number(candidate.parameters.length === input.parameters.length) + overlap;
}

/** The candidates that pass the test, or all of them if none does. */
function prefer(candidates: Definition[], test: (candidate: Definition) => boolean): Definition[] {
  const passing = candidates.filter(test);
  return passing.length > 0 ? passing : candidates;
}

/**
 * Which of a reply's functions answers the prompt. It may be an incomplete one, which means that the answer was cut
 * off, however many helpers were finished before it. For a reply that may begin with drafts, `besides` gives the pieces
 * that stand in one block with a function.
 */
export function chooseTarget(
  definitions: Definition[],
  inputs: Definition[],
  expected: string | undefined,
  reference?: Definition,
  besides?: (definition: Definition) => Piece[],
): Definition | undefined {
  const input = inputs.find(({ name }) => name === expected) ?? inputs.at(-1);
  const wantedName = expected ?? input?.name;
  let candidates = definitions.filter(
    (each) => each.name === wantedName || !(isDriver(each) || isMemberOrOperator(each)),
  );
  if (candidates.length === 0) return definitions.findLast(({ name }) => name !== "main");
  if (candidates.length === 1) return candidates[0];

  const uses = new Map(candidates.map((each) => [each, mentions(each)]));
  const usedBy = (callers: Definition[]): Set<string> => new Set(callers.flatMap((each) => uses.get(each) ?? []));
  // A function without parameters that calls one with parameters is a usage example, unless the input has none either.
  const withParameters = new Set(candidates.flatMap(({ name, parameters }) => (parameters.length > 0 ? name : [])));
  const isExample = (each: Definition): boolean =>
    each.parameters.length === 0 && (uses.get(each) ?? []).some((name) => withParameters.has(name));
  if (input?.parameters.length !== 0)
    candidates = prefer(candidates, (each) => each.name === wantedName || !isExample(each));

  // Models often quote the input before they rewrite it. Prefer the rewrite. A helper or a caller is not a rewrite.
  const quoted = new Set(candidates.filter((each) => inputs.some((given) => sameTokens(each, given))));
  const quotedNames = new Set([...quoted].map(({ name }) => name));
  const quotedUses = usedBy([...quoted]);
  candidates = prefer(
    candidates,
    (each) => !quoted.has(each) && !quotedUses.has(each.name) && !uses.get(each)?.some((name) => quotedNames.has(name)),
  );

  if (besides) {
    // The answer follows the drafts, so it is in the last block that holds more than helpers.
    const used = usedBy(candidates);
    const last = candidates.findLast(({ name }) => name === wantedName || !used.has(name));
    const answer = new Set(last && besides(last));
    candidates = prefer(candidates, (each) => answer.has(each));
  }

  candidates = prefer(candidates, ({ name }) => name === wantedName);
  // A decompiler may miss a result or a parameter, but it never invents a result. So the input is trusted only when
  // it returns a value, and the reference source always.
  const isVoid = ({ tokens, name }: Definition): boolean => kindsOf(tokens, name).result === "void";
  const trusted = reference ?? (input && !isVoid(input) ? input : undefined);
  if (trusted) candidates = prefer(candidates, (each) => !each.complete || isVoid(each) === isVoid(trusted));
  if (reference) {
    candidates = prefer(candidates, (each) => !each.complete || each.parameters.length === reference.parameters.length);
  }
  const helpers = usedBy(candidates);
  candidates = prefer(candidates, ({ name }) => !helpers.has(name));

  // Of several versions under one name, the last finished one is the model's final word.
  const versions = new Map<string, Definition>();
  for (const each of candidates) if (each.complete || !versions.get(each.name)?.complete) versions.set(each.name, each);

  const wanted = landmarks(input?.tokens ?? []);
  const score = (each: Definition): number =>
    input ? likeness(each, input, wanted) : each.complete ? each.tokens.length : Number.POSITIVE_INFINITY;
  return [...versions.values()]
    .map((each) => ({ each, score: score(each) }))
    .reduce((best, next) => (next.score >= best.score ? next : best)).each;
}
