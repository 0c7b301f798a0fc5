import { present, range } from "../../../base/collections.js";
import { type Dice, diceOf } from "../../../base/dice.js";
import type { Literals } from "../../../c/literals.js";
import { drawArray, drawLength, drawNumber, drawString, edited, near } from "./draws.js";
import type { CallSignature, ValueType } from "./signature.js";

/** A scalar, the elements behind a pointer, or the rows behind a pointer to pointers. */
export type CallArgument = number | number[] | number[][];
export type CallInput = CallArgument[];

const MAX_ELEMENTS = 400;
const MAX_ROWS = 12;
/** Fills the spare room after a writable string. It is not zero, so a missing terminator makes a difference. */
const SPARE = "~".charCodeAt(0);

const isInteger = ({ kind, depth }: ValueType): boolean => depth === 0 && (kind === "signed" || kind === "unsigned");

function terminated(text: readonly number[], { constant, bound }: ValueType): number[] {
  const spare = Math.max(constant ? 0 : text.length + 48, bound - text.length - 1);
  return [...text, 0, ...range(spare).map(() => SPARE)];
}

/** The chance that an integer parameter is drawn as an array's length. Where that guess is wrong, the checks trap. */
function lengthChance(parameters: CallSignature["parameters"], at: number): number {
  const before = parameters[at - 1];
  if (before && before.depth > 0) return before.kind === "character" && before.depth === 1 ? 0.5 : 0.92;
  return parameters.some(({ depth }) => depth > 0) ? 0.45 : 0;
}

/** Scalars come first, so that an array can have the length of one of them, or of a product of two. */
function drawInput(dice: Dice, { parameters }: CallSignature, literals: Literals): CallInput {
  const lengths: number[] = [];
  const earlier: number[] = [];
  const scalars = parameters.map((type, at) => {
    if (type.depth > 0) return 0;
    const passed = literals.calls.map((call) => call[at]).filter((value) => typeof value === "number");
    const hints = dice.pick([passed, literals.constants, literals.constants, earlier]);
    const isLength = isInteger(type) && dice.chance(lengthChance(parameters, at));
    const value = isLength ? drawLength(dice) : drawNumber(dice, type, hints);
    if (isLength) lengths.push(value);
    earlier.push(value);
    return value;
  });
  const [first = drawLength(dice), second = first] = lengths;
  const fitting = [first, first, Math.max(first, second), first * second, first * first + 1];
  const length = dice.pick(fitting.filter((each) => each <= MAX_ELEMENTS));

  const drawRow = (type: ValueType, count: number) =>
    type.kind === "character"
      ? terminated(drawString(dice, Math.min(count, 40), literals), type)
      : drawArray(dice, type, count === 0 ? type.bound : Math.min(count * type.bound, 1024), literals);
  const input = parameters.map((type, at): CallArgument => {
    if (type.depth === 0) return present(scalars[at]);
    if (type.depth === 1) return drawRow(type, !type.constant && dice.chance(0.2) ? 2 * length + 4 : length);
    const width = () => (type.kind === "character" ? drawLength(dice) : second);
    return range(Math.min(Math.max(first, 1), MAX_ROWS)).map(() => drawRow({ ...type, bound: 1 }, width()));
  });

  // A scalar may be a key to search for, so it is sometimes taken from the array.
  const elements = input.find(Array.isArray)?.flat() ?? [];
  return input.map((argument, at) => {
    const free = typeof argument === "number" && lengthChance(parameters, at) < 0.9;
    return free && elements.length > 0 && dice.chance(0.3) ? near(dice, dice.pick(elements)) : argument;
  });
}

/** A call of the self-test, with `drawn` for what could not be read. `vary` changes some of its arguments. */
function fromCall(
  dice: Dice,
  { parameters }: CallSignature,
  call: Literals["calls"][number],
  drawn: CallInput,
  vary: boolean,
): CallInput {
  return parameters.map((type, at): CallArgument => {
    const given = call[at];
    const varied = vary && dice.chance(0.5);
    if (type.depth === 0 && typeof given === "number") {
      return varied ? dice.pick([given - 1, given + 1, present(drawn[at])]) : given;
    }
    if (type.depth !== 1 || !Array.isArray(given)) return present(drawn[at]);
    const draw = () => near(dice, given.length > 0 ? dice.pick(given) : 64);
    const values = varied ? edited(dice, given, draw) : given;
    return type.kind === "character" ? terminated(values, type) : values;
  });
}

/** Up to `count` different inputs: the self-test's own, then variations of them among fresh draws. */
export function* drawInputs(
  signature: CallSignature,
  literals: Literals,
  count: number,
  random: () => number,
): Generator<CallInput> {
  const dice = diceOf(random);
  const seen = new Set<string>();
  for (const turn of range(count)) {
    const drawn = drawInput(dice, signature, literals);
    const own = turn < count / 32 ? literals.calls[turn] : undefined;
    const call = own ?? (literals.calls.length > 0 && dice.chance(0.25) ? dice.pick(literals.calls) : undefined);
    const input = call ? fromCall(dice, signature, call, drawn, !own) : drawn;
    const fitted = input.map((argument, at) => cutToType(argument, present(signature.parameters[at])));
    const key = JSON.stringify(fitted);
    if (!seen.has(key)) yield fitted;
    seen.add(key);
  }
}

/** Cuts each number to a value of its type. */
function cutToType(argument: CallArgument, { kind, size }: ValueType): CallArgument {
  const cut = (value: number): number => {
    if (kind === "floating") return size === 4 ? Math.fround(Math.max(-1e38, Math.min(value, 1e38))) : value;
    if (kind === "boolean") return value === 0 ? 0 : 1;
    const whole = BigInt(Math.trunc(Math.max(Number.MIN_SAFE_INTEGER, Math.min(value, Number.MAX_SAFE_INTEGER))));
    if (kind !== "unsigned") return Number(BigInt.asIntN(8 * size, whole));
    return size === 8 ? Math.abs(Number(whole)) : Number(BigInt.asUintN(8 * size, whole));
  };
  if (typeof argument === "number") return cut(argument);
  return isRows(argument) ? argument.map((row) => row.map(cut)) : argument.map(cut);
}

export function isRows(argument: number[] | number[][]): argument is number[][] {
  return Array.isArray(argument[0]);
}

/** Orders inputs from small to large: by their number of elements, then by the magnitudes in them. */
export function sizeOf(input: CallInput): number {
  const numbers = input.flat(2);
  const magnitude = numbers.reduce((sum, value) => sum + Math.log2(1 + Math.abs(value)), 0);
  return numbers.length + magnitude / (1 + magnitude);
}
