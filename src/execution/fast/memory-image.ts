import { present } from "../../base/collections.js";
import { MEBIBYTE } from "../../base/text.js";
import type { Module, Piece, Place, Reference } from "./module.js";

/** Where assets/sandbox/loader.c maps an image. Above 4 GiB, so that a pointer cut to an int is as wrong as ever. */
const BASE = 0x5000_0000_0000n;
const PAGE = 4096;
const HEADER_BYTES = 24;
const MAX_BYTES = 256 * MEBIBYTE;
/** `jmp *slot(%rip)` */
const JUMP = Uint8Array.of(0xff, 0x25, 0, 0, 0, 0);

/** A module, and what each name that it does not define stands for: a place in another, or a name in the C library. */
export interface Linked {
  module: Module;
  resolve(name: string): Place | string;
}

export interface Image {
  bytes: Uint8Array;
  imports: string[];
}

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/**
 * Links modules into the form that assets/sandbox/loader.c runs. The system's linker takes ten times as long as most
 * tests do, and nearly all of that goes into reading libc. Undefined if the program needs that linker after all.
 */
export function linkImage(modules: readonly Linked[], main: Place): Image | undefined {
  const pieces = modules.flatMap(({ module }) => module.pieces);
  const fixes: (Reference & { piece: Piece })[] = [];
  const helpers = { slot: new Map<Place | string, Place>(), jump: new Map<Place | string, Place>() };

  function helperFor(kind: "slot" | "jump", target: Place | string): Place {
    const known = helpers[kind].get(target);
    if (known) return known;
    const [part, bytes] = kind === "slot" ? (["data", new Uint8Array(0)] as const) : (["code", JUMP] as const);
    const piece = { part, bytes, size: 8, alignment: 8, references: [] };
    if (kind === "slot") fixes.push({ piece, kind: "absolute", offset: 0, target, addend: 0 });
    else fixes.push({ piece, kind: "relative", offset: 2, target: helperFor("slot", target), addend: -4 });
    pieces.push(piece);
    helpers[kind].set(target, { piece, offset: 0 });
    return { piece, offset: 0 };
  }

  for (const { module, resolve } of modules) {
    for (const piece of module.pieces) {
      for (const { kind, offset, addend, target: named } of piece.references) {
        let target = typeof named === "string" ? resolve(named) : named;
        if (kind === "slot") target = helperFor("slot", target);
        else if (typeof target === "string" && kind === "call") target = helperFor("jump", target);
        else if (typeof target === "string" && kind === "relative") return undefined;
        fixes.push({ piece, kind, offset, addend, target });
      }
    }
  }

  const imports = fixes.flatMap(({ target }) => (typeof target === "string" ? [target] : []));
  const addresses = new Map<Piece, number>();
  let end = imports.reduce((size, name) => size + 4 + Buffer.byteLength(name) + 1, HEADER_BYTES);
  const ends = (["code", "constants", "data", "zeroes"] as const).map((part) => {
    for (const piece of pieces.filter((each) => each.part === part)) {
      addresses.set(piece, roundUp(end, piece.alignment));
      end = roundUp(end, piece.alignment) + piece.size;
    }
    end = roundUp(end, PAGE);
    return end;
  });
  if (end > MAX_BYTES) return undefined;

  const addressOf = ({ piece, offset }: Place): number => present(addresses.get(piece)) + offset;
  const bytes = Buffer.alloc(present(ends[2]));
  for (const [piece, address] of addresses) if (piece.bytes.length > 0) bytes.set(piece.bytes, address);
  let at = 0;
  for (const word of [...ends, addressOf(main), imports.length]) at = bytes.writeUInt32LE(word, at);
  for (const fix of fixes) {
    const { kind, target, addend } = fix;
    const where = addressOf(fix);
    if (typeof target === "string") {
      bytes.writeBigInt64LE(BigInt(addend), where);
      at = bytes.writeUInt32LE(where, at);
      at += bytes.write(target, at) + 1;
    } else if (kind === "absolute") bytes.writeBigInt64LE(BASE + BigInt(addressOf(target) + addend), where);
    else bytes.writeInt32LE((addressOf(target) + addend - where) | 0, where);
  }
  return { bytes, imports };
}
