import { range } from "../../base/collections.js";
import type { ElfFile } from "../elf-file.js";
import { arrivals, type MachinePlace, sizeOf } from "./abi.js";
import { Cursor } from "./cursor.js";
import { AT, type DebugEntry, type DebugUnit, debugSection, numberOf, readUnit, referenceOf, TAG } from "./entries.js";

/** Where a variable is before each instruction from `from` up to, but not including, `to`. */
export interface LiveRange {
  place: MachinePlace;
  from: number;
  to: number;
}

/** A parameter or local, as the compiler describes it. */
export interface DebugVariable {
  name: string;
  line: number;
  size: number;
  /** Where a parameter is on entry. Empty for a local. */
  arrives: MachinePlace[];
  locations: LiveRange[];
}

/** By DWARF register number (System V ABI for x86-64, figure 3.36). */
const REGISTERS = [
  ..."RAX RDX RCX RBX RSI RDI RBP RSP R8 R9 R10 R11 R12 R13 R14 R15 RIP".split(" "),
  ...range(16).map((index) => `XMM${index}`),
];
const OP = { reg0: 0x50, reg31: 0x6f, regx: 0x90, fbreg: 0x91, uninit: 0xf0 };
/** gcc's frame base is the stack pointer before the call, which pushes eight bytes. */
const RETURN_ADDRESS_BYTES = 8;

/** The register or stack slot of a location expression. Undefined if it computes a value or joins several pieces. */
function placeOf(expression: Buffer): MachinePlace | undefined {
  const cursor = new Cursor(expression);
  const op = cursor.done ? 0 : cursor.fixed(1);
  let place: MachinePlace | undefined;
  if (op === OP.fbreg) {
    place = { stack: cursor.leb(true) + RETURN_ADDRESS_BYTES };
  } else if (op === OP.regx || (op >= OP.reg0 && op <= OP.reg31)) {
    const register = REGISTERS[op === OP.regx ? cursor.leb() : op - OP.reg0];
    if (register) place = { register };
  }
  return cursor.done || cursor.fixed(1) === OP.uninit ? place : undefined;
}

function locationsOf(elf: ElfFile, unit: DebugUnit, entry: DebugEntry): LiveRange[] {
  const located = (expression: Buffer, from: number, to: number): LiveRange[] => {
    const place = placeOf(expression);
    return place ? [{ place, from, to }] : [];
  };
  const value = entry.attributes.get(AT.location);
  if (typeof value !== "number") return Buffer.isBuffer(value) ? located(value, 0, Number.POSITIVE_INFINITY) : [];
  const cursor = new Cursor(debugSection(elf, "loc"), value);
  const locations: LiveRange[] = [];
  for (let base = numberOf(unit.root, AT.lowPc) ?? 0; ; ) {
    const [from, to] = [cursor.fixed(8), cursor.fixed(8)];
    if (from === 0 && to === 0) return locations;
    if (from === -1) base = to;
    else locations.push(...located(cursor.bytes(cursor.fixed(2)), base + from, base + to));
  }
}

/** The variables of a function and its blocks, less those of any function inlined into it. */
function variablesIn(scope: DebugEntry): DebugEntry[] {
  return scope.children.flatMap((child) => {
    if (child.tag === TAG.block) return variablesIn(child);
    return child.tag === TAG.parameter || child.tag === TAG.variable ? [child] : [];
  });
}

/** The variables of the function `name` in the unit compiled from `file`, in the order of their declarations. */
export function readDebugVariables(elf: ElfFile, file: string, name: string): DebugVariable[] {
  const unit = readUnit(elf, file);
  // A function that was also inlined is described once, and each copy of it points to that description.
  const originOf = (entry: DebugEntry): DebugEntry => {
    const origin = referenceOf(unit, entry, AT.origin);
    return origin ? originOf(origin) : entry;
  };
  const copies = unit.root.children.filter(
    (entry) =>
      entry.tag === TAG.function &&
      !entry.attributes.has(AT.declaration) &&
      originOf(entry).attributes.get(AT.name) === name,
  );
  const [declaration] = copies.map(originOf);
  if (!declaration) return [];
  const arrives = arrivals(unit, declaration);
  const instances = copies.flatMap(variablesIn);
  const at = (entry: DebugEntry, attribute: number): number => numberOf(entry, attribute) ?? 0;
  return variablesIn(declaration)
    .filter((entry) => entry.attributes.has(AT.name) && !entry.attributes.has(AT.declaration))
    .sort((a, b) => at(a, AT.line) - at(b, AT.line) || at(a, AT.column) - at(b, AT.column))
    .map((entry) => ({
      name: String(entry.attributes.get(AT.name)),
      line: at(entry, AT.line),
      size: sizeOf(unit, entry),
      arrives: arrives.get(entry) ?? [],
      locations: instances.filter((copy) => originOf(copy) === entry).flatMap((copy) => locationsOf(elf, unit, copy)),
    }));
}
