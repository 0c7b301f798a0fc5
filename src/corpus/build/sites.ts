import { isDeepStrictEqual } from "node:util";
import { groupBy, unique } from "../../base/collections.js";
import type { MachinePlace } from "../../binary/dwarf/abi.js";
import type { DebugVariable } from "../../binary/dwarf/variables.js";
import type { GhidraVariable, RegisterStay } from "../../decompilers/ghidra/driver/protocol.js";
import type { DeclaredName } from "../source/describe.js";

const MOST_SCALAR_BYTES = 8;

const soleOf = <T>(values: T[]): T | undefined => (values.length === 1 ? values[0] : undefined);

function arrivingAt(place: MachinePlace, variables: DebugVariable[]): DebugVariable | undefined {
  return variables.find(({ arrives }) => arrives.some((arrival) => isDeepStrictEqual(arrival, place)));
}

/** Ghidra often cuts an array or a struct into several locals. Each piece belongs to the whole. */
function inSlot(offset: number, variables: DebugVariable[]): DebugVariable[] {
  return variables.filter(({ size, locations }) =>
    locations.some(({ place }) => "stack" in place && place.stack <= offset && offset < place.stack + size),
  );
}

function inRegister(stay: RegisterStay, variables: DebugVariable[], base: number): DebugVariable[] {
  return variables.filter(({ locations }) =>
    locations.some(
      ({ place, from, to }) =>
        "register" in place &&
        place.register === stay.register &&
        Math.max(from, stay.from - base) < Math.min(to, stay.to - base + 1),
    ),
  );
}

/** For each of Ghidra's variables, the source variable that it holds, if exactly one is known. */
function tieVariables(ghidra: GhidraVariable[], debug: DebugVariable[], base: number): (DebugVariable | undefined)[] {
  // At -O0, Ghidra shows no stack slot for a local that is written only once. It gives a name to the register that was
  // stored in that slot instead, so such a register belongs to the slot's variable.
  const shown = ghidra.flatMap(({ stack }) => (stack === undefined ? [] : inSlot(stack, debug)));
  const dropped = debug.filter((variable) => variable.arrives.length === 0 && !shown.includes(variable));
  const ownersOf = (stay: RegisterStay): DebugVariable[] => [
    ...inRegister(stay, debug, base),
    ...stay.stores.flatMap((offset) => inSlot(offset, dropped).filter(({ size }) => size <= MOST_SCALAR_BYTES)),
  ];
  return ghidra.map(({ name, parameter, register, stack, stays }) => {
    if (stack !== undefined) return arrivingAt({ stack }, debug) ?? soleOf(inSlot(stack, debug));
    // `in_RSI` is a parameter that Ghidra did not recognise as one.
    if (register && (parameter || name.startsWith("in_"))) return arrivingAt({ register }, debug);
    // Ghidra may give one name to several values that are never live together. The name is tied only if all of those
    // values that belong to a source variable belong to the same one.
    const owners = stays.map(ownersOf).filter((found) => found.length > 0);
    return soleOf(unique(owners.flat()).filter((variable) => owners.every((found) => found.includes(variable))));
  });
}

/** Maps the name of each of Ghidra's variables to the index in `declared` of the source variable that it holds. */
export function findSites(
  ghidra: GhidraVariable[],
  debug: DebugVariable[],
  declared: DeclaredName[],
  base: number,
): Record<string, number> {
  const keyOf = ({ name, line }: DeclaredName): string => `${line} ${name}`;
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
