import { groupBy, unique } from "../../base/collections.js";
import type { Machine } from "../elf-file.js";
import { arrivals, CONVENTIONS, type MachinePlace } from "./abi.js";
import { AT, OP, TAG } from "./codes.js";
import { Cursor } from "./cursor.js";
import { type DebugEntry, has, namesOf, numberOf, originOf, rawValueOf, textOf } from "./entries.js";
import type { DebugFunction } from "./functions.js";
import { type AddressRange, locationsOf } from "./lists.js";
import { sizeOf } from "./types.js";

/** A parameter or local, as the compiler describes it. */
export interface DebugVariable {
  name: string;
  line: number;
  size: number;
  /** Where a parameter is on entry. Empty for a local. */
  arrives: MachinePlace[];
  /** Where it is before each instruction of a range. */
  locations: (AddressRange & { place: MachinePlace })[];
}

/**
 * Where the stack pointer and the frame pointer stand in a function's body, counted from the stack pointer on entry.
 * clang places variables by these registers, and debug information does not say where they stand.
 */
export interface FrameRegisters {
  sp?: number;
  fp?: number;
}

/** The compiler changed the function's arguments, so the usual convention does not hold. */
const NO_STANDARD_CALL = 3;

/** Makes the function that gives the register or stack slot of a location expression in this function. */
function placeReader(
  code: DebugEntry,
  machine: Machine,
  frame: FrameRegisters,
): (expression: Buffer) => MachinePlace | undefined {
  const { registers, stackPointer, framePointer, returnAddressBytes } = CONVENTIONS[machine];
  const depthOf = (register: number): number | undefined =>
    ({ [stackPointer]: frame.sp, [framePointer]: frame.fp })[register];
  const base = rawValueOf(code, AT.frameBase)?.value;
  const baseOp = (Buffer.isBuffer(base) && base[0]) || 0;
  const frameBase = baseOp === OP.callFrameAddress ? returnAddressBytes : depthOf(baseOp - OP.register0);
  return (expression) => {
    const cursor = new Cursor(expression);
    const op = cursor.done ? 0 : cursor.fixed(1);
    let place: MachinePlace | undefined;
    if (op === OP.fromFrameBase || (op >= OP.fromRegister0 && op <= OP.fromRegister31)) {
      const depth = op === OP.fromFrameBase ? frameBase : depthOf(op - OP.fromRegister0);
      if (depth !== undefined) place = { stack: depth + cursor.leb(true) };
    } else if (op === OP.register || (op >= OP.register0 && op <= OP.register31)) {
      const register = registers[op === OP.register ? cursor.leb() : op - OP.register0];
      if (register) place = { register };
    }
    // An expression that goes on computes a value or joins several pieces, and so names no one place.
    return cursor.done || cursor.fixed(1) === OP.gnuUninitialised ? place : undefined;
  };
}

/** The variables of a function and its blocks, less those of any function inlined into it. */
function variablesIn(scope: DebugEntry): DebugEntry[] {
  return scope.children.flatMap((child) => {
    if (child.tag === TAG.block) return variablesIn(child);
    return child.tag === TAG.parameter || child.tag === TAG.variable ? [child] : [];
  });
}

/** A static local is a global to a decompiler. */
function isStatic(variable: DebugEntry): boolean {
  const location = rawValueOf(variable, AT.location)?.value;
  const op = Buffer.isBuffer(location) ? location[0] : undefined;
  return op === OP.address || op === OP.addressIndex;
}

/** The parameters, then the locals, that the programmer declared in a function, each in the order of the source. */
export function declaredVariables({ code }: DebugFunction): DebugEntry[] {
  const order = (entry: DebugEntry, attribute: number): number =>
    entry.tag === TAG.parameter ? -1 : (numberOf(entry, attribute) ?? 0);
  // With link-time optimisation, only the copy of a static has its location.
  const statics = variablesIn(code).filter(isStatic).map(originOf);
  return unique([...variablesIn(originOf(code)), ...variablesIn(code).map(originOf)])
    .filter(
      (entry) =>
        has(entry, AT.name) &&
        !has(entry, AT.declaration) &&
        !has(entry, AT.artificial) &&
        !isStatic(entry) &&
        !statics.includes(entry),
    )
    .sort((a, b) => order(a, AT.line) - order(b, AT.line) || order(a, AT.column) - order(b, AT.column));
}

/**
 * `declaredVariables`, less the temporaries of macros such as `FD_ZERO`. Debug information does not say that a macro
 * declared a local. But a header's macro does so in a block of its own, under a name that begins with an underscore.
 */
export function ownVariables(fn: DebugFunction): DebugEntry[] {
  const isOutermost = (entry: DebugEntry): boolean =>
    originOf(fn.code).children.includes(entry) || fn.code.children.some((child) => originOf(child) === entry);
  return declaredVariables(fn).filter((entry) => isOutermost(entry) || !textOf(entry, AT.name)?.startsWith("_"));
}

/** The name of each variable of a function: also of a static, and of an `extern`. */
export const variableNames = ({ code }: DebugFunction): string[] =>
  namesOf([...variablesIn(originOf(code)), ...variablesIn(code)]);

/** `declaredVariables`, each with where it is in this function's code. */
export function readDebugVariables(fn: DebugFunction, machine: Machine, frame: FrameRegisters = {}): DebugVariable[] {
  const { code, address } = fn;
  const placeOf = placeReader(code, machine, frame);
  const copies = groupBy(variablesIn(code), originOf);
  const isStandard = [code, originOf(code)].every((each) => numberOf(each, AT.callingConvention) !== NO_STANDARD_CALL);
  const standard = arrivals(originOf(code), machine);
  return declaredVariables(fn).map((entry) => {
    const locations = (copies.get(entry) ?? []).flatMap(locationsOf).flatMap(({ from, to, expression }) => {
      const place = placeOf(expression);
      return place ? { place, from, to } : [];
    });
    const onEntry = locations.filter(({ from, to }) => from <= address && address < to).map(({ place }) => place);
    return {
      name: textOf(entry, AT.name) ?? "",
      line: numberOf(entry, AT.line) ?? 0,
      size: sizeOf(entry),
      arrives: entry.tag !== TAG.parameter ? [] : isStandard ? (standard.get(entry) ?? []) : onEntry,
      locations,
    };
  });
}
