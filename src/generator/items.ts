import { unique } from "../base/collections.js";
import { type Dice, diceOf } from "../base/dice.js";
import { sha256 } from "../base/digest.js";
import { Refusal } from "../base/errors.js";
import { type Progress, silent } from "../base/progress.js";
import { seededRandom } from "../base/random.js";
import type { Difficulty } from "../corpus/item.js";
import { measureDifficulty } from "../corpus/source/difficulty.js";
import { type Balance, balanceAgainst } from "./balance.js";
import { drawCases } from "./cases.js";
import { compose } from "./compose.js";
import { FunctionDraft } from "./draft.js";
import { printRoutine } from "./print.js";
import { printSource } from "./source.js";
import type { Routine, Statement } from "./syntax.js";
import { THEMES } from "./themes.js";

/** Raise this whenever a seed could give other items: a tier can be proved only by the generator that made it. */
export const GENERATOR_VERSION = 1;

/** When this many drafts would each worsen the tier's balance, the least bad one is taken. */
const DRAFTS_PER_CHOICE = 30;
const MAX_DRAFTS = 5000;
/** Drafts with a longer line are dropped: they repeat an expression that a programmer would put in a variable. */
const MAX_LINE = 110;

export interface GeneratedItem {
  id: string;
  source: string;
  difficulty: Difficulty;
  synonyms: Record<string, string>;
}

interface DraftedFunction {
  draft: FunctionDraft;
  routine: Routine;
  shape: string;
  difficulty: Difficulty;
  imbalance: number;
}

const NOT_STRUCTURE = new Set(["name", "slot", "type", "real", "value", "character", "callee"]);

function structure(key: string, part: unknown): unknown {
  const node = part as Statement | undefined;
  if (node?.kind === "loop" && node.step) return { ...node, step: undefined, body: [...node.body, node.step] };
  return NOT_STRUCTURE.has(key) ? undefined : part;
}

/** The same for two functions that differ only in names, types, constants, callees, or `for` against `while`. */
function shapeOf({ body }: Routine): string {
  return sha256(JSON.stringify(body, structure));
}

/** Drafts functions of unused shapes. A draft that does not worsen the tier's balance is yielded at once; the rest wait. */
function* candidates(
  dice: Dice,
  reference: readonly Difficulty[],
  balance: Balance,
  used: Set<string>,
): Generator<DraftedFunction> {
  const waiting: DraftedFunction[] = [];
  for (let drafts = 0; drafts < MAX_DRAFTS; drafts++) {
    const draft = new FunctionDraft(dice, dice.pick(THEMES), dice.pick(reference));
    const routine = compose(draft);
    const shape = shapeOf(routine);
    if (draft.outOfNames || used.has(shape)) continue;
    const text = printRoutine(routine);
    if (text.split("\n").some((line) => line.length > MAX_LINE)) continue;
    const difficulty = measureDifficulty(text, routine.name);
    const candidate = { draft, routine, shape, difficulty, imbalance: balance.imbalance(difficulty) };
    if (candidate.imbalance <= 0) yield candidate;
    else if (waiting.push(candidate) >= DRAFTS_PER_CHOICE)
      yield* waiting.sort((a, b) => a.imbalance - b.imbalance).splice(0, 1);
  }
}

/**
 * `count` functions with self-tests, no two of one shape, whose difficulty follows that of `reference`.
 * They depend on the arguments alone, and a smaller count gives the first items of a larger one.
 */
export function generateItems(
  seed: string,
  count: number,
  reference: readonly Difficulty[],
  progress: Progress = silent,
): GeneratedItem[] {
  const dice = diceOf(seededRandom(seed));
  const balance = balanceAgainst(reference);
  const used = new Set<string>();
  const next = (number: number): GeneratedItem => {
    for (const { draft, routine, shape, difficulty } of candidates(dice, reference, balance, used)) {
      const name = unique(routine.name.split("_")).join("_");
      const samples = draft.parameters.map(({ sample }) => sample);
      const cases = drawCases(routine, samples, dice);
      if (!cases || draft.synonyms.has(name)) continue;
      used.add(shape);
      balance.add(difficulty);
      progress.advance("Generating items", number, count);
      const id = `g${String(number).padStart(5, "0")}_${name}`;
      const source = printSource({ ...routine, name }, cases);
      return { id, source, difficulty, synonyms: Object.fromEntries(draft.synonyms) };
    }
    throw new Refusal(
      `Only ${number - 1} different functions could be made as small as the reference tier's. Ask for fewer.`,
    );
  };
  return Array.from({ length: count }, (_, index) => next(index + 1));
}
