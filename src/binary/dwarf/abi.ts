import { range } from "../../base/collections.js";
import { AT, type DebugEntry, type DebugUnit, numberOf, referenceOf, TAG } from "./entries.js";

/** A whole register, or an offset from the return address. */
export type MachinePlace = { register: string } | { stack: number };

/** One scalar inside a value, with its class under the System V ABI for x86-64 (section 3.2.3). */
interface AbiScalar {
  offset: number;
  size: number;
  class: "integer" | "sse" | "x87";
}

const WORD = 8;
const MOST_IN_REGISTERS = 2 * WORD;
const ENCODING = { complex: 3, float: 4 };

/** The type under its typedefs and qualifiers. Undefined is void. */
function typeOf(unit: DebugUnit, entry: DebugEntry): DebugEntry | undefined {
  const type = referenceOf(unit, entry, AT.type);
  return type && !type.attributes.has(AT.byteSize) && type.tag !== TAG.array ? typeOf(unit, type) : type;
}

/** The size of a variable or member. That of a variable-length array is 0. */
export function sizeOf(unit: DebugUnit, entry: DebugEntry): number {
  const type = typeOf(unit, entry);
  if (type?.tag !== TAG.array) return (type && numberOf(type, AT.byteSize)) ?? 0;
  const lengths = type.children.map((bound) => numberOf(bound, AT.count) ?? (numberOf(bound, AT.upperBound) ?? -1) + 1);
  return lengths.reduce((size, length) => size * length, sizeOf(unit, type));
}

/** The scalars of a value. Only the start of a long array is listed, since such a value goes in memory anyway. */
function scalarsOf(unit: DebugUnit, entry: DebugEntry, offset = 0): AbiScalar[] {
  const type = typeOf(unit, entry);
  const size = sizeOf(unit, entry);
  if (!type || size === 0) return [];
  if (type.tag === TAG.array) {
    const step = sizeOf(unit, type);
    return range(Math.min(size / step, MOST_IN_REGISTERS)).flatMap((at) => scalarsOf(unit, type, offset + at * step));
  }
  if (type.tag === TAG.structure || type.tag === TAG.union) {
    return type.children
      .filter(({ tag }) => tag === TAG.member)
      .flatMap((member) => scalarsOf(unit, member, offset + (numberOf(member, AT.memberOffset) ?? 0)));
  }
  const encoding = type.tag === TAG.base ? numberOf(type, AT.encoding) : undefined;
  if (encoding !== ENCODING.float && encoding !== ENCODING.complex) return [{ offset, size, class: "integer" }];
  const part = encoding === ENCODING.complex ? size / 2 : size;
  return range(size / part).map((at) => ({
    offset: offset + at * part,
    size: part,
    class: part > WORD ? "x87" : "sse",
  }));
}

/** The class of each eight bytes of a value, or undefined for a value that is passed in memory. */
function classesOf(unit: DebugUnit, entry: DebugEntry): ("integer" | "sse")[] | undefined {
  const size = sizeOf(unit, entry);
  const scalars = scalarsOf(unit, entry);
  if (size > MOST_IN_REGISTERS || scalars.some((scalar) => scalar.class === "x87")) return undefined;
  const integers = scalars.filter((scalar) => scalar.class === "integer");
  return range(Math.ceil(size / WORD)).map((word) =>
    integers.some(({ offset, size }) => offset < (word + 1) * WORD && offset + size > word * WORD) ? "integer" : "sse",
  );
}

/**
 * Where the caller puts each parameter of a function, with one place for each eight bytes. Debug information does not
 * record this, so it is worked out from the types.
 */
export function arrivals(unit: DebugUnit, declaration: DebugEntry): Map<DebugEntry, MachinePlace[]> {
  const free = { integer: ["RDI", "RSI", "RDX", "RCX", "R8", "R9"], sse: range(8).map((index) => `XMM${index}`) };
  const returnsInMemory = typeOf(unit, declaration)?.tag !== TAG.base && sizeOf(unit, declaration) > MOST_IN_REGISTERS;
  if (returnsInMemory) free.integer.shift();
  let used = 0;
  const placesOf = (parameter: DebugEntry): MachinePlace[] => {
    const classes = classesOf(unit, parameter);
    const fits = classes?.every((kind) => classes.filter((other) => other === kind).length <= free[kind].length);
    if (classes && fits) return classes.flatMap((kind) => free[kind].splice(0, 1).map((register) => ({ register })));
    const alignment = Math.max(WORD, ...scalarsOf(unit, parameter).map(({ size }) => size));
    const start = Math.ceil(used / alignment) * alignment;
    const words = Math.ceil(sizeOf(unit, parameter) / WORD);
    used = start + words * WORD;
    return range(words).map((word) => ({ stack: WORD + start + word * WORD }));
  };
  const parameters = declaration.children.filter(({ tag }) => tag === TAG.parameter);
  return new Map(parameters.map((parameter) => [parameter, placesOf(parameter)]));
}
