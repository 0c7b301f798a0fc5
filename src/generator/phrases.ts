import type { FunctionDraft, ValueRange } from "./draft.js";
import {
  call,
  character,
  type Expression,
  type ExpressionOrNumber,
  either,
  type LibraryFunction,
  op,
} from "./syntax.js";

/** An expression and what it means, so that a variable or function made from it can get a fitting name. */
export interface DescribedValue {
  value: Expression;
  noun: string;
  /** The range of its usual values. Limits are drawn from inside it, so that tests fall on both sides of each. */
  span: ValueRange;
  sort: "amount" | "number" | "character";
  /** Its place in a sequence, counted from zero. */
  position?: Expression;
}

/** A test of a quantity, and the word for the values that pass it, such as "odd". */
export interface Criterion {
  test: Expression;
  adjective: string;
}

/** The part of a range between two fractions of it: from 0.5 to 1 of [0, 100] is [50, 100]. */
export function part([low, high]: ValueRange, from: number, to: number): ValueRange {
  return [Math.round(low + (high - low) * from), Math.round(low + (high - low) * to)];
}

/** The absolute difference of two values. */
export function magnitude(draft: FunctionDraft, left: Expression, right: ExpressionOrNumber): Expression {
  if (draft.whole) return call(draft.type === "long" ? "labs" : "abs", op(left, "-", right));
  return either(op(left, ">", right), op(left, "-", right), op(right, "-", left));
}

export const ceiling = (draft: FunctionDraft, { noun, span }: DescribedValue): Expression =>
  draft.setting(`max_${noun} ${noun}_limit limit ceiling upper`, part(span, 0.5, 0.85));

export const floor = (draft: FunctionDraft, { noun, span }: DescribedValue): Expression =>
  draft.setting(`min_${noun} minimum cutoff threshold lower`, part(span, 0.15, 0.45));

const target = (draft: FunctionDraft, { noun, span }: DescribedValue): Expression =>
  draft.setting(`target_${noun} target wanted expected nominal`, part(span, 0.2, 0.8));

/** A character that the function looks for or writes: a parameter if the draft needs more, else a constant. */
export function mark(draft: FunctionDraft, names: string): Expression {
  if (draft.spareParameters <= 0) return character(draft.dice.pick([..."-_.,:/#* "]));
  return draft.parameter(names, "char", (sampler) => sampler.character());
}

function characterCriterion(draft: FunctionDraft, { value }: DescribedValue): Criterion {
  const inRange = (low: string, high: string) =>
    op(op(value, ">=", character(low)), "&&", op(value, "<=", character(high)));
  const is = (callee: LibraryFunction, adjective: string) => () => ({ test: call(callee, value), adjective });
  const separator = () => op(value, "==", mark(draft, "separator delimiter sep marker"));
  return draft.dice.oneOf<Criterion>(
    is("isdigit", "digit"),
    is("isalpha", "letter"),
    is("isupper", "upper"),
    is("isspace", "blank"),
    () => ({ test: inRange("a", "z"), adjective: "lower" }),
    () => ({ test: inRange("0", "9"), adjective: "digit" }),
    () => ({ test: separator(), adjective: "separator" }),
    () => ({ test: op(separator(), "||", op(value, "==", character(";"))), adjective: "separator" }),
    () => ({ test: op(value, "!=", mark(draft, "ignored padding filler")), adjective: "visible" }),
    () => ({ test: op(value, "<", character("A")), adjective: "symbol" }),
  );
}

function numberCriterion(draft: FunctionDraft, quantity: DescribedValue): Criterion {
  const { dice, whole, theme } = draft;
  const { value, span, position } = quantity;
  const [high, low] = quantity.sort === "amount" ? [theme.high, theme.low] : ["large", "small"];
  const above = () => op(value, dice.pick([">", ">="] as const), ceiling(draft, quantity));
  const below = () => op(value, dice.pick(["<", "<="] as const), floor(draft, quantity));
  const roomy = draft.aim.cyclomatic > 3;
  const tolerance = () => draft.setting("tolerance margin slack", part([1, span[1] - span[0]], 0.1, 0.3));
  const as = (adjective: string, test: () => Expression) => () => ({ test: test(), adjective });
  return dice.oneOf<Criterion>(
    as(high, above),
    as(high, above),
    as(low, below),
    as(low, below),
    as("matching", () => op(value, "==", target(draft, quantity))),
    as("mismatched", () => op(value, "!=", target(draft, quantity))),
    roomy && as("extreme", () => op(below(), "||", above())),
    roomy &&
      as("normal", () => op(op(value, ">=", floor(draft, quantity)), "&&", op(value, "<=", ceiling(draft, quantity)))),
    whole && as("close", () => op(magnitude(draft, value, target(draft, quantity)), "<=", tolerance())),
    whole && as("odd", () => op(op(value, "&", 1), "!=", 0)),
    whole && as("divisible", () => op(op(value, "%", dice.between(2, 5)), "==", 0)),
    position &&
      as("ahead", () => op(value, ">", op(position, "*", draft.setting("pace quota slope", part(span, 0.15, 0.3))))),
  );
}

export function criterion(draft: FunctionDraft, quantity: DescribedValue): Criterion {
  const { dice, aim } = draft;
  const simple = quantity.sort === "character" ? characterCriterion : numberCriterion;
  const first = simple(draft, quantity);
  if (!dice.chance(Math.min(0.6, (aim.cyclomatic - 3) / 5))) return first;
  const joined = op(criterion(draft, quantity).test, dice.pick(["&&", "||"] as const), first.test);
  return { test: joined, adjective: dice.pick(["selected", "flagged", "eligible"]) };
}

/** A new quantity that is computed from this one, with a noun to suit: a weight times a rate is a "cost". */
export function derive(draft: FunctionDraft, quantity: DescribedValue): DescribedValue {
  const { dice, whole } = draft;
  const { value, noun, span, position } = quantity;
  const [low, high] = span;
  const bare = noun.split("_").at(-1);
  const divisor = draft.divisor();
  const as = (name: string, range: ValueRange, make: () => Expression) => (): DescribedValue => ({
    value: make(),
    noun: name,
    span: range,
    sort: "number",
    position,
  });
  const weighted = position && as(`weighted_${bare}`, [low, high * 4], () => op(value, "*", op(position, "+", 1)));
  if (quantity.sort === "character") {
    return dice.oneOf(
      as("code", [0, 90], () => op(value, "-", character(" "))),
      as("code", [0, 31], () => op(value, "&", 31)),
      as("code", span, () => call("tolower", value)),
      as("code", [0, 127], () => op(value, "^", draft.setting("key salt mask", [1, 63]))),
      weighted,
    );
  }
  const shrunk: ValueRange = [0, Math.ceil(high / divisor)];
  const small = part([1, high], 0.05, 0.3);
  return dice.oneOf(
    as("cost", [low, high * 5], () => op(value, "*", draft.setting("rate unit_cost factor multiplier", [2, 9]))),
    as(`gross_${bare}`, span, () => op(value, "+", draft.setting("overhead extra surcharge padding", small))),
    as(`net_${bare}`, part(span, -0.2, 0.8), () =>
      op(value, "-", draft.setting("allowance baseline deduction", small)),
    ),
    as("headroom", part(span, -0.3, 0.7), () =>
      op(draft.setting(`capacity max_${noun} quota`, part(span, 0.7, 1)), "-", value),
    ),
    as("deviation", part([0, high - low], 0, 0.5), () => magnitude(draft, value, target(draft, quantity))),
    as("share", shrunk, () => op(value, "/", divisor)),
    as(`reduced_${bare}`, span, () => op(value, "-", op(value, "/", divisor))),
    high < 200 && as("square", [0, (high * high) / 2], () => op(value, "*", value)),
    whole &&
      as("portion", part(span, 0, 0.5), () =>
        op(op(value, "*", draft.setting("percent percentage pct", [15, 85])), "/", 100),
      ),
    whole && as("leftover", [0, divisor], () => op(value, "%", divisor + 1)),
    whole && as("packs", shrunk, () => op(op(value, "+", divisor - 1), "/", divisor)),
    draft.aim.cyclomatic > 2 &&
      as("excess", part([0, high - low], 0, 0.5), () => {
        const limit = ceiling(draft, quantity);
        return either(op(value, ">", limit), op(value, "-", limit), 0);
      }),
    weighted,
  );
}

/** The quantity itself, or a value derived from it in a step or two. */
export function term(draft: FunctionDraft, quantity: DescribedValue): DescribedValue {
  if (draft.dice.chance(draft.spareParameters > 0 ? 0.1 : 0.35)) return quantity;
  const derived = derive(draft, quantity);
  return draft.dice.chance(0.25) ? derive(draft, derived) : derived;
}
