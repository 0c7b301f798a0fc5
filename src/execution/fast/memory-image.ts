import { present } from "../../base/collections.js";
import { MEBIBYTE } from "../../base/text.js";
import type { Chunk, ChunkOffset, ChunkReference, Module } from "./module.js";

/** Where assets/sandbox/loader.c maps an image. Above 4 GiB, so that a pointer cut to an int is as wrong as ever. */
const BASE = 0x5000_0000_0000n;
const PAGE = 4096;
const HEADER_BYTES = 16;
const MAX_BYTES = 256 * MEBIBYTE;
const EMPTY_SLOT = new Uint8Array(8);
/** `jmp *slot(%rip)` */
const JUMP = Uint8Array.of(0xff, 0x25, 0, 0, 0, 0);
/**
 * `mov %rsp, -16(%rsp); mov %rsp, -24(%rsp)`, then the jump. A real program reaches a library function through the dynamic
 * linker, which leaves two addresses there. So under upstream's rules, an unset variable has the luck that it has upstream.
 */
const JUMP_TO_LIBRARY = Uint8Array.of(0x48, 0x89, 0x64, 0x24, 0xf0, 0x48, 0x89, 0x64, 0x24, 0xe8, ...JUMP);

/** A module, and what each name that it does not define stands for: a place in another, or a name in the C library. */
export interface LinkedModule {
  module: Module;
  resolve(name: string): ChunkOffset | string;
}

export interface MemoryImage {
  bytes: Uint8Array;
  imports: string[];
}

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/**
 * Links modules into the form that assets/sandbox/loader.c runs. The system's linker takes ten times as long as most
 * tests do, and nearly all of that goes into reading libc. Undefined if the program needs that linker after all.
 */
export function layOutImage(modules: readonly LinkedModule[], main: ChunkOffset): MemoryImage | undefined {
  const chunks = modules.flatMap(({ module }) => module.chunks);
  const fixes: (ChunkReference & { chunk: Chunk })[] = [];
  const helpers = {
    slot: new Map<ChunkOffset | string, ChunkOffset>(),
    jump: new Map<ChunkOffset | string, ChunkOffset>(),
  };

  function helperFor(kind: "slot" | "jump", target: ChunkOffset | string): ChunkOffset {
    const known = helpers[kind].get(target);
    if (known) return known;
    const jump = target === "__return__" ? JUMP : JUMP_TO_LIBRARY;
    const [part, bytes] = kind === "slot" ? (["data", EMPTY_SLOT] as const) : (["code", jump] as const);
    const chunk = { part, bytes, size: bytes.length, alignment: 8, references: [] };
    if (kind === "slot") fixes.push({ chunk, kind: "absolute", offset: 0, target, addend: 0 });
    else
      fixes.push({ chunk, kind: "relative", offset: jump.length - 4, target: helperFor("slot", target), addend: -4 });
    chunks.push(chunk);
    helpers[kind].set(target, { chunk, offset: 0 });
    return { chunk, offset: 0 };
  }

  for (const { module, resolve } of modules) {
    for (const chunk of module.chunks) {
      for (const { kind, offset, addend, target: named } of chunk.references) {
        let target = typeof named === "string" ? resolve(named) : named;
        if (kind === "slot") target = helperFor("slot", target);
        else if (typeof target === "string" && kind === "call") target = helperFor("jump", target);
        else if (typeof target === "string" && kind === "relative") return undefined;
        fixes.push({ chunk, kind, offset, addend, target });
      }
    }
  }

  const imports = fixes.flatMap(({ target }) => (typeof target === "string" ? [target] : []));
  const addresses = new Map<Chunk, number>();
  let end = imports.reduce((size, name) => size + 4 + Buffer.byteLength(name) + 1, HEADER_BYTES);
  const place = (parts: readonly Chunk["part"][]): number => {
    for (const part of parts) {
      for (const chunk of chunks) {
        if (chunk.part !== part) continue;
        addresses.set(chunk, roundUp(end, chunk.alignment));
        end = roundUp(end, chunk.alignment) + chunk.size;
      }
    }
    return end;
  };
  const dataStart = roundUp(place(["code", "constants"]), PAGE);
  end = dataStart;
  const dataEnd = place(["data"]);
  place(["zeroes"]);
  if (end > MAX_BYTES) return undefined;

  const addressOf = ({ chunk, offset }: ChunkOffset): number => present(addresses.get(chunk)) + offset;
  const bytes = Buffer.alloc(dataEnd);
  for (const [chunk, address] of addresses) if (chunk.bytes.length > 0) bytes.set(chunk.bytes, address);
  let at = 0;
  for (const word of [dataStart, roundUp(end + 1, PAGE), addressOf(main), imports.length])
    at = bytes.writeUInt32LE(word, at);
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
