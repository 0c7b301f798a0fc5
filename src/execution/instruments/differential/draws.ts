import { range } from "../../../base/collections.js";
import type { Dice } from "../../../base/dice.js";
import type { Literals } from "../../../c/literals.js";
import type { ScalarType } from "./signature.js";

/** Often tiny, and often long enough to enter a vectorised loop and leave a tail. */
export function drawLength(dice: Dice): number {
  return dice.between(dice.chance(0.1) ? 0 : 1, dice.pick([3, 8, 8, 16, 40]));
}

/** The value or a neighbour of it, to catch an off-by-one error at a threshold. */
export function near(dice: Dice, value: number): number {
  return value + dice.pick([0, 0, -1, 1]);
}

function drawInteger(dice: Dice, { size }: ScalarType): number {
  const bits = dice.pick([3, 3, 5, 5, 7, 10, 14, dice.between(1, Math.min(8 * size, 52))]);
  const magnitude = dice.between(0, 2 ** bits - 1);
  return dice.chance(0.15) ? -magnitude : magnitude;
}

/** A number of this type, which `hints` may suggest. It is cut to the type's range later. */
export function drawNumber(dice: Dice, type: ScalarType, hints: readonly number[]): number {
  if (type.kind === "boolean") return dice.between(0, 1);
  if (hints.length > 0 && dice.chance(0.45)) {
    const hint = dice.pick(hints);
    return near(dice, dice.chance(0.2) ? hint * dice.pick([-1, 2, 3, 5, dice.pick(hints)]) : hint);
  }
  if (type.kind === "character") return dice.between(32, 126);
  // Eighths are exact in binary, so a sum does not depend on the order or the width in which it is taken.
  return type.kind === "floating" ? drawInteger(dice, { ...type, size: 2 }) / 8 : drawInteger(dice, type);
}

/** A few edits of the kinds that turn a valid string into one that is nearly valid. */
export function edited(dice: Dice, given: readonly number[], draw: () => number): number[] {
  const values = [...given];
  for (let edits = dice.between(1, 3); edits > 0; edits--) {
    const at = dice.between(0, values.length);
    values.splice(at, dice.between(0, 1), ...(dice.chance(0.75) ? [draw()] : []));
  }
  return values;
}

export function drawArray(dice: Dice, type: ScalarType, length: number, literals: Literals): number[] {
  const hints = [...literals.constants, ...literals.arrays.flat()];
  const limit = dice.pick([3, 12, 100]);
  const low = dice.pick([0, -limit]);
  const narrow = type.kind !== "boolean" && dice.chance(0.6);
  const scale = type.kind === "floating" ? 4 : 1;
  const values = range(length).map(() => (narrow ? dice.between(low, limit) / scale : drawNumber(dice, type, hints)));
  return dice.chance(0.3) ? values.sort((a, b) => a - b) : values;
}

/** Without its terminator. */
export function drawString(dice: Dice, length: number, literals: Literals): number[] {
  const own = literals.constants.filter((value) => Number.isInteger(value) && value > 8 && value < 127);
  const seen = [...own, ...literals.strings.flat()];
  const any = () => dice.between(32, dice.chance(0.03) ? 255 : 126);
  const familiar = () => (seen.length > 0 ? dice.pick(seen) : any());
  const boundary = () => (own.length > 0 ? near(dice, dice.pick(own)) : any());
  const few = [familiar(), familiar(), boundary()];
  const draw = dice.pick([any, familiar, familiar, boundary, () => dice.pick(few)]);
  const fromExample = literals.strings.length > 0 && dice.chance(0.4);
  const text = fromExample ? edited(dice, dice.pick(literals.strings), draw) : range(length).map(draw);
  const mirrored = dice.chance(0.1) ? [...text, ...text.toReversed().slice(dice.between(0, 1))] : text;
  return mirrored.filter((byte) => byte !== 0);
}
