import { InputError } from "../../base/errors.js";
import type { Cursor } from "./cursor.js";

/** A value as it is stored. `kind` says how to interpret it: a `str` is an offset in .debug_str, for example. */
export interface RawValue {
  kind:
    | "plain"
    | "address"
    | "address-index"
    | "str"
    | "line_str"
    | "string-index"
    | "shared-string"
    | "unit-reference"
    | "reference"
    | "shared-reference"
    | "list-index";
  value: number | string | Buffer;
}

type Reader = (cursor: Cursor, offsetSize: number) => RawValue["value"];

const fixed =
  (length: number): Reader =>
  (cursor) =>
    cursor.fixed(length);
const leb: Reader = (cursor) => cursor.leb();
const offset: Reader = (cursor, offsetSize) => cursor.fixed(offsetSize);
const block =
  (length: Reader): Reader =>
  (cursor, offsetSize) =>
    cursor.bytes(Number(length(cursor, offsetSize)));

export const IMPLICIT_CONSTANT = 0x21;

/** DWARF 5, table 7.6, and the two forms with which `dwz` refers to the file that several binaries share. */
const FORMS: Record<number, [RawValue["kind"], Reader]> = {
  1: ["address", fixed(8)],
  3: ["plain", block(fixed(2))],
  4: ["plain", block(fixed(4))],
  5: ["plain", fixed(2)],
  6: ["plain", fixed(4)],
  7: ["plain", fixed(8)],
  8: ["plain", (cursor) => cursor.string()],
  9: ["plain", block(leb)],
  10: ["plain", block(fixed(1))],
  11: ["plain", fixed(1)],
  12: ["plain", fixed(1)],
  13: ["plain", (cursor) => cursor.leb(true)],
  14: ["str", offset],
  15: ["plain", leb],
  16: ["reference", offset],
  17: ["unit-reference", fixed(1)],
  18: ["unit-reference", fixed(2)],
  19: ["unit-reference", fixed(4)],
  20: ["unit-reference", fixed(8)],
  21: ["unit-reference", leb],
  23: ["plain", offset],
  24: ["plain", block(leb)],
  25: ["plain", () => 1],
  26: ["string-index", leb],
  27: ["address-index", leb],
  28: ["shared-reference", fixed(4)],
  29: ["shared-string", offset],
  30: ["plain", block(() => 16)],
  31: ["line_str", offset],
  32: ["plain", block(() => 8)],
  34: ["list-index", leb],
  35: ["list-index", leb],
  36: ["shared-reference", fixed(8)],
  37: ["string-index", fixed(1)],
  38: ["string-index", fixed(2)],
  39: ["string-index", fixed(3)],
  40: ["string-index", fixed(4)],
  41: ["address-index", fixed(1)],
  42: ["address-index", fixed(2)],
  43: ["address-index", fixed(3)],
  44: ["address-index", fixed(4)],
  7968: ["shared-reference", offset],
  7969: ["shared-string", offset],
};

export function readForm(cursor: Cursor, form: number, offsetSize: number): RawValue {
  const known = FORMS[form];
  if (!known)
    throw new InputError(`Its debug information has a form (0x${form.toString(16)}) that memfloor cannot read.`);
  return { kind: known[0], value: known[1](cursor, offsetSize) };
}
