// Range lists and location lists. They differ in that each range of a location list has an expression.
import { AT } from "./codes.js";
import { Cursor } from "./cursor.js";
import { type DebugEntry, type DebugUnit, numberOf, rawValueOf, rootOf, tableElement } from "./entries.js";

/** The addresses from `from` up to, but not including, `to`. */
export interface AddressRange {
  from: number;
  to: number;
}

export type LocatedRange = AddressRange & { expression: Buffer };

const NO_EXPRESSION = Buffer.alloc(0);
const baseOf = (unit: DebugUnit): number => numberOf(rootOf(unit), AT.lowPc) ?? 0;

function* version4List(cursor: Cursor, unit: DebugUnit, located: boolean): Generator<LocatedRange> {
  for (let base = baseOf(unit); ; ) {
    const [from, to] = [cursor.fixed(8), cursor.fixed(8)];
    if (from === 0 && to === 0) return;
    if (from === -1) base = to;
    else
      yield { from: base + from, to: base + to, expression: located ? cursor.bytes(cursor.fixed(2)) : NO_EXPRESSION };
  }
}

/** The kinds of list entry, by their codes: DWARF 5, tables 7.30 and 7.10. */
const RANGE_KINDS = ["end", "base-index", "indexes", "index-length", "offsets", "base", "addresses", "address-length"];
const LOCATION_KINDS = RANGE_KINDS.toSpliced(5, 0, "default");

function* version5List(cursor: Cursor, unit: DebugUnit, located: boolean): Generator<LocatedRange> {
  const indexed = (): number => tableElement(unit, "addr", AT.addressBase, cursor.leb());
  let base = baseOf(unit);
  const bounds: Record<string, () => [number, number]> = {
    indexes: () => [indexed(), indexed()],
    "index-length": (from = indexed()) => [from, from + cursor.leb()],
    offsets: () => [base + cursor.leb(), base + cursor.leb()],
    addresses: () => [cursor.fixed(8), cursor.fixed(8)],
    "address-length": (from = cursor.fixed(8)) => [from, from + cursor.leb()],
    default: () => [0, 0],
  };
  for (;;) {
    const kind = (located ? LOCATION_KINDS : RANGE_KINDS)[cursor.fixed(1)] ?? "end";
    if (kind === "base" || kind === "base-index") {
      base = kind === "base" ? cursor.fixed(8) : indexed();
      continue;
    }
    const range = bounds[kind]?.();
    if (!range) return;
    yield { from: range[0], to: range[1], expression: located ? cursor.bytes(cursor.leb()) : NO_EXPRESSION };
  }
}

function listOf(entry: DebugEntry, attribute: typeof AT.location | typeof AT.ranges): LocatedRange[] {
  const { kind, value } = rawValueOf(entry, attribute) ?? {};
  if (typeof value !== "number") return [];
  const { unit } = entry;
  const located = attribute === AT.location;
  if (unit.version === 4)
    return [...version4List(new Cursor(unit.info.section(located ? "loc" : "ranges"), value), unit, located)];
  const [section, base] = located ? ["loclists", AT.locationListsBase] : ["rnglists", AT.rangeListsBase];
  const at =
    kind === "list-index" ? (numberOf(rootOf(unit), base) ?? 0) + tableElement(unit, section, base, value) : value;
  return [...version5List(new Cursor(unit.info.section(section), at), unit, located)];
}

/** Where a variable is. One that is always in the same place has a single range, of all addresses. */
export function locationsOf(variable: DebugEntry): LocatedRange[] {
  const expression = rawValueOf(variable, AT.location)?.value;
  return Buffer.isBuffer(expression)
    ? [{ from: 0, to: Number.POSITIVE_INFINITY, expression }]
    : listOf(variable, AT.location);
}

/** A function's code. It begins at the first range; another holds what the compiler moved away as rarely run. */
export function codeOf(entry: DebugEntry): AddressRange[] {
  const [from, high] = [numberOf(entry, AT.lowPc), numberOf(entry, AT.highPc)];
  if (from === undefined || high === undefined) return listOf(entry, AT.ranges);
  return [{ from, to: rawValueOf(entry, AT.highPc)?.kind === "plain" ? from + high : high }];
}
