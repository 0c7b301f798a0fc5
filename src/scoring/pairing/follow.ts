import { samePairs } from "../../ablation/survival.js";
import { groupBy, present } from "../../base/collections.js";
import { type Anchors, alignTokens } from "../../c/alignment/align.js";
import { alignSequences } from "../../c/alignment/sequences.js";
import type { Variable } from "../../c/functions.js";
import { isFreeName } from "../../c/tokens.js";
import type { Outline } from "./outlines.js";

/** One place in the statements, and the name that stands there in each of the three texts. */
interface Vote {
  intact: string;
  given: string;
  answer: string;
}

/** Every condition that keeps the statements replaces token by token, so a place has one index in both texts. */
function collectVotes(intact: Outline, given: Outline, answer: Outline, anchors?: Anchors): Vote[] {
  const [asked, offered] = [intact, answer].map(({ variables }) => new Set(variables.map(({ name }) => name)));
  // The reply was written from the input's operations, and the variables are those of the intact text.
  const original = intact.statements.map((token, at) =>
    asked?.has(token.text) ? token : present(given.statements[at]),
  );
  return alignTokens(original, answer.statements, anchors).flatMap(([from, to]) => {
    const vote = {
      intact: present(intact.statements[from]).text,
      given: present(given.statements[from]).text,
      answer: present(answer.statements[to]).text,
    };
    return asked?.has(vote.intact) && offered?.has(vote.answer) && isFreeName(answer.statements, to) ? vote : [];
  });
}

function keepsDataflow(intact: Outline, given: Outline): boolean {
  const images = new Map(intact.variables.map(({ name }, at) => [name, given.variables[at]?.name]));
  return (
    new Set(images.values()).size === images.size &&
    intact.statements.every(({ text }, at) => !images.has(text) || images.get(text) === given.statements[at]?.text)
  );
}

/**
 * Whether the reply's statements only repeat a scramble: its names go with the input's at least as well as with the
 * true variables. A vote over such places is a lottery, and would lower the score of any refiner at all.
 */
function repeatsScramble(intact: Outline, given: Outline, answer: Outline): boolean {
  if (keepsDataflow(intact, given)) return false;
  const votes = collectVotes(intact, given, answer);
  const agreement = (side: "intact" | "given") => samePairs(votes.map((vote) => `${vote[side]} ${vote.answer}`));
  return agreement("given") >= agreement("intact");
}

/** For each of `given`, the name that `answer` declares in its place: by position, or by type if the lists differ in length. */
function namesInPlace(given: readonly Variable[], answer: readonly Variable[]): (string | undefined)[] {
  if (given.length === answer.length) return answer.map(({ name }) => name);
  const types = (variables: readonly Variable[]) => variables.map(({ type }) => type);
  const partners = new Map(alignSequences(types(given), types(answer)));
  return given.map((_, at) => answer[partners.get(at) ?? -1]?.name);
}

/** Ghidra lists floating-point parameters first, and a refiner may put them back. */
function keepsSignature(given: readonly Variable[], answer: readonly Variable[]): boolean {
  const shape = (parameters: readonly Variable[]) =>
    parameters.map(({ type }) => /\b(?:float|double)$/.test(type)).join();
  return shape(given) === shape(answer);
}

const parametersOf = ({ variables, parameterCount }: Outline) => variables.slice(0, parameterCount);
const localsOf = ({ variables, parameterCount }: Outline) => variables.slice(parameterCount);

/** For each variable that Ghidra declared, in order, the reply's name for it. */
export function followVariables(intact: Outline, given: Outline, answer: Outline): (string | undefined)[] {
  const inPlace = [parametersOf, localsOf].flatMap((part) => namesInPlace(part(given), part(answer)));
  const hasStatements = given.statements.length === intact.statements.length;
  if (!hasStatements || repeatsScramble(intact, given, answer)) return inPlace;

  const fixed = keepsSignature(parametersOf(given), parametersOf(answer)) ? parametersOf(intact) : [];
  const names = new Map(fixed.map(({ name }, at) => [name, present(inPlace[at])]));
  const votes = collectVotes(intact, given, answer, [[...names.keys()], [...names.values()]]);
  const taken = new Set<string | undefined>(names.values());
  const places = groupBy(intact.statements, ({ text }) => text);
  const tallies = [...groupBy(votes, (vote) => `${vote.intact} ${vote.answer}`).values()].sort(
    (a, b) => b.length - a.length,
  );
  for (const tally of tallies) {
    const { intact: variable, answer: name } = present(tally[0]);
    // A name that is taken is shared only if the reply clearly merged the two: it stands at most of this one's places.
    const merged = tally.length * 2 > present(places.get(variable)).length;
    if (names.has(variable) || (taken.has(name) && !merged)) continue;
    names.set(variable, name);
    taken.add(name);
  }
  // No vote can be cast for a variable that no statement mentions, such as the first piece of an array.
  return intact.variables.map(({ name }, at) => {
    const byPlace = !taken.has(inPlace[at]) && (!places.has(name) || at < intact.parameterCount);
    return names.get(name) ?? (byPlace ? inPlace[at] : undefined);
  });
}
