import { isDeepStrictEqual } from "node:util";
import { groupBy, unique } from "../../base/collections.js";
import type { Place } from "../../binary/dwarf/abi.js";
import type { DebugVariable } from "../../binary/dwarf/variables.js";
import type { Reading } from "../../decompilers/ghidra/driver/protocol.js";

type GhidraVariable = Reading["variables"][number];
type Stay = GhidraVariable["stays"][number];

const MOST_SCALAR_BYTES = 8;

/** A variable of the source, by the line that declares it. */
export interface Declared {
  name: string;
  line: number;
}

const only = <T>(values: T[]): T | undefined => (values.length === 1 ? values[0] : undefined);

function arrivingAt(place: Place, variables: DebugVariable[]): DebugVariable | undefined {
  return variables.find(({ arrives }) => arrives.some((arrival) => isDeepStrictEqual(arrival, place)));
}

/** Ghidra often cuts an array or a struct into several locals. Each piece belongs to the whole. */
function inSlot(offset: number, variables: DebugVariable[]): DebugVariable[] {
  return variables.filter(({ size, locations }) =>
    locations.some(({ place }) => "stack" in place && place.stack <= offset && offset < place.stack + size),
  );
}

function inRegister(stay: Stay, variables: DebugVariable[], base: number): DebugVariable[] {
  return variables.filter(({ locations }) =>
    locations.some(
      ({ place, from, to }) =>
        "register" in place &&
        place.register === stay.register &&
        Math.max(from, stay.from - base) < Math.min(to, stay.to - base + 1),
    ),
  );
}

/** Ties each of a function's variables to the source's, or to none. */
function tieVariables(ghidra: GhidraVariable[], debug: DebugVariable[], base: number): (DebugVariable | undefined)[] {
  // At -O0 Ghidra drops the slot of a local that is written once, and names the register that was stored there.
  const shown = ghidra.flatMap(({ stack }) => (stack === undefined ? [] : inSlot(stack, debug)));
  const dropped = debug.filter((variable) => variable.arrives.length === 0 && !shown.includes(variable));
  const ownersOf = (stay: Stay): DebugVariable[] => [
    ...inRegister(stay, debug, base),
    ...stay.stores.flatMap((offset) => inSlot(offset, dropped).filter(({ size }) => size <= MOST_SCALAR_BYTES)),
  ];
  return ghidra.map(({ name, parameter, register, stack, stays }) => {
    if (stack !== undefined) return arrivingAt({ stack }, debug) ?? only(inSlot(stack, debug));
    // `in_RSI` is a parameter that Ghidra did not recognise as one.
    if (register && (parameter || name.startsWith("in_"))) return arrivingAt({ register }, debug);
    // Ghidra merges values that never overlap. All of them that have an owner must agree on one.
    const owners = stays.map(ownersOf).filter((found) => found.length > 0);
    return only(unique(owners.flat()).filter((variable) => owners.every((found) => found.includes(variable))));
  });
}

/** For each of Ghidra's variables that debug information ties to one of `declared`, that one's index. */
export function findSites(
  ghidra: GhidraVariable[],
  debug: DebugVariable[],
  declared: Declared[],
  base: number,
): Record<string, number> {
  const keyOf = ({ name, line }: Declared): string => `${line} ${name}`;
  const unclaimed = groupBy(declared.entries(), ([, variable]) => keyOf(variable));
  const indexes = new Map(debug.map((variable) => [variable, unclaimed.get(keyOf(variable))?.shift()?.[0]]));
  const tied = tieVariables(ghidra, debug, base);
  return Object.fromEntries(
    ghidra.flatMap((variable, at) => {
      const source = tied[at];
      const index = source && indexes.get(source);
      return index === undefined ? [] : [[variable.name, index]];
    }),
  );
}
