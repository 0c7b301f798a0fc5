import type { Answer } from "../../answer/answer.js";
import { present } from "../../base/collections.js";
import type { Pairing } from "../../base/vocabulary.js";
import { DEFAULT_DIALECT, DIALECTS } from "../../decompilers/dialect.js";
import { PAIRERS } from "./pair.js";
import { type CallToPair, type PositionedName, withPositions } from "./slot.js";

/** A name to score. Its kind and position are those of the source variable. */
export interface PairedName extends PositionedName {
  /** The source variable's index in `Item.variables`. */
  variable: number;
  /** The source variable's name. */
  truth: string;
  /** False where the arm gave no name, so that the decompiler's is scored in its place and gains nothing. */
  own: boolean;
}

/** One call's names under one pairing. */
export interface PairedNames {
  /** Empty exactly when the decompiler's own text has no pair, so that no reply can take an item out of a study. */
  pairs: PairedName[];
  /** The reply's variables for which the source has no counterpart. They count towards the chance line only. */
  surplus: PositionedName[];
  /** Whether the reply has any name to pair, even one that it only copied. */
  answered: boolean;
  /** Whether most of the scored names are made-up names that were copied from the input. */
  copying: boolean;
}

/** What a refiner's names are held against. */
export interface RawNames {
  /** Those of the decompiler's own text of the same view. */
  raw: PairedNames;
  /**
   * Under `zero-gain`, a variable that the reply drops or leaves under a made-up name takes its name in `raw`.
   * Under `as-written`, a mere copy of an ablated input scores below `raw`, and a reply with no locals above it.
   */
  unnamed: "zero-gain" | "as-written";
}

const NO_NAMES: PairedNames = { pairs: [], surplus: [], answered: false, copying: false };

/**
 * Whether the reply took a name from its input that the decompiler or the condition `opaque` made up. Evidence that
 * a library user built by hand may name no dialect.
 */
function isCopy(name: string, { view, input }: CallToPair): boolean {
  return (
    (DIALECTS[view.dialect ?? DEFAULT_DIALECT].madeUpKind(name) !== undefined || /^(__|v\d+$)/.test(name)) &&
    input.includes(name)
  );
}

function declaredNames({ target }: CallToPair["answer"]): PositionedName[] {
  return withPositions([
    ...target.parameters.map(({ name }) => ({ kind: "parameter", name }) as const),
    ...target.locals.map(({ name }) => ({ kind: "local", name }) as const),
  ]);
}

/** Pairs a call's names with the source's, and fills the gaps from `against`. The raw arm has no `against`. */
export function pairedNamesOf(
  pairing: Pairing,
  { answer, ...prompt }: Omit<CallToPair, "answer"> & { answer: Answer },
  against?: RawNames,
): PairedNames {
  const standIns = against?.raw.pairs.map((pair) => ({ ...pair, own: false })) ?? [];
  const standingIn = { ...NO_NAMES, pairs: standIns, surplus: against?.raw.surplus ?? [] };
  if (answer.kind === "none" || against?.raw.pairs.length === 0) return standingIn;

  const call = { ...prompt, answer };
  const zeroGain = against?.unnamed === "zero-gain";
  const isOwn = (name: string): boolean => name !== "" && !(zeroGain && isCopy(name, call));
  const truths = withPositions(call.item.variables);
  const slots = PAIRERS[pairing](call) ?? [];
  const given = slots.flatMap(({ variable, name }): PairedName[] => {
    if (name === null || !isOwn(name)) return standIns.filter((standIn) => standIn.variable === variable);
    const { kind, position, name: truth } = present(truths[variable], "a source variable");
    return [{ kind, position, name, variable, truth, own: true }];
  });
  const own = given.filter((pair) => pair.own);
  if (own.length === 0) return { ...standingIn, answered: slots.some(({ name }) => name) };

  const dropped = standIns.filter(
    (standIn) => zeroGain && !given.some(({ variable }) => variable === standIn.variable),
  );
  const pairs = [...given, ...dropped];
  const surplus = (pairing === "declaration" ? declaredNames(answer) : []).filter(
    ({ kind, position, name }) =>
      isOwn(name) && !pairs.some((pair) => pair.kind === kind && pair.position === position),
  );
  const copying = against !== undefined && own.filter(({ name }) => isCopy(name, call)).length > own.length / 2;
  return { pairs, surplus, answered: true, copying };
}
