import { groupBy } from "../../base/collections.js";
import {
  type ElfFile,
  type ElfSymbol,
  SECTION_FLAGS,
  SECTION_TYPES,
  type Section,
  SYMBOL_TYPES,
} from "../../binary/elf-file.js";
import { PREFIX } from "./batch-text.js";

/** The relocations that gcc's position-independent C needs, by their numbers in the x86-64 ABI. */
const RELOCATIONS: Record<number, ChunkReference["kind"]> = {
  1: "absolute",
  2: "relative",
  4: "call",
  9: "slot",
  41: "slot",
  42: "slot",
};

/** A run of bytes that the linker places as a whole: a section, or one literal. */
export interface Chunk {
  part: "code" | "constants" | "data" | "zeroes";
  bytes: Uint8Array;
  size: number;
  alignment: number;
  references: ChunkReference[];
}

export interface ChunkOffset {
  chunk: Chunk;
  offset: number;
}

export interface ChunkReference {
  /** `slot` is relative to a word that holds the target's address. */
  kind: "absolute" | "relative" | "call" | "slot";
  offset: number;
  /** A string is the name of something that the unit does not define. */
  target: ChunkOffset | string;
  addend: number;
}

/** One unit's machine code, with no byte of any unit that was compiled beside it. */
export interface Module {
  chunks: Chunk[];
  defined: Map<string, ChunkOffset & { exported: boolean }>;
}

const has = (section: Section, flag: keyof typeof SECTION_FLAGS): boolean => (section.flags & SECTION_FLAGS[flag]) > 0;
const KNOWN_FLAGS = Object.values(SECTION_FLAGS).reduce<number>((all, flag) => all | flag, 0);
const ORDINARY_NAME = /^\.(text|rodata|data|bss)(\.|$)/;
/** In a batch, a section that is named after no symbol holds bytes of several units. */
const COMMON_NAME = /^\.(text|rodata|bss|data(\.rel)?(\.ro)?(\.local)?)$/;

function partOf(section: Section): Chunk["part"] {
  if (section.type === SECTION_TYPES.zeroes) return "zeroes";
  if (has(section, "execute")) return "code";
  return has(section, "write") ? "data" : "constants";
}

function literalSize({ bytes, entrySize, flags }: Section, start: number): number {
  let end = start;
  const isText = (flags & SECTION_FLAGS.strings) > 0;
  while (isText && bytes.subarray(end, end + entrySize).some((byte) => byte !== 0)) end += entrySize;
  return end + entrySize - start;
}

/** Inline assembly can put a symbol anywhere. */
const isInside = ({ section, value }: ElfSymbol): boolean => !section || (value >= 0 && value <= section.size);

/** The given sections and all that they refer to. Undefined if any of it needs the system's linker. */
function extract(roots: readonly Section[], symbols: readonly ElfSymbol[], batched: boolean): Module | undefined {
  const whole = new Map<Section, Chunk>();
  const literals = new Map<Section, Map<number, Chunk>>();
  const chunks: Chunk[] = [];
  const cut = (section: Section, start: number, size: number): Chunk => {
    const bytes = section.bytes.subarray(start, start + size);
    const chunk = { part: partOf(section), bytes, size, alignment: section.alignment, references: [] };
    chunks.push(chunk);
    return chunk;
  };
  const placeIn = (section: Section, offset: number): ChunkOffset => {
    if (batched && has(section, "merge")) {
      const known = literals.get(section) ?? new Map<number, Chunk>();
      const chunk = known.get(offset) ?? cut(section, offset, literalSize(section, offset));
      literals.set(section, known.set(offset, chunk));
      return { chunk, offset: 0 };
    }
    const chunk = whole.get(section) ?? cut(section, 0, section.size);
    whole.set(section, chunk);
    return { chunk, offset };
  };

  for (const root of roots) placeIn(root, 0);
  for (const [section, { references }] of whole) {
    if (!ORDINARY_NAME.test(section.name) || section.flags & ~KNOWN_FLAGS) return undefined;
    if (batched && COMMON_NAME.test(section.name)) return undefined;
    for (const { type, offset, symbol, addend } of section.relocations) {
      const kind = RELOCATIONS[type];
      const fits = offset + (kind === "absolute" ? 8 : 4) <= section.bytes.length && Math.abs(addend) < 2 ** 48;
      if (!kind || !fits || !isInside(symbol) || symbol.binding === "other" || !(symbol.section || symbol.undefined))
        return undefined;
      if (!symbol.section) references.push({ kind, offset, addend, target: symbol.name.replace(PREFIX, "") });
      else if (symbol.type === SYMBOL_TYPES.section && kind === "absolute") {
        references.push({ kind, offset, addend: 0, target: placeIn(symbol.section, addend) });
      } else references.push({ kind, offset, addend, target: placeIn(symbol.section, symbol.value) });
    }
  }

  const defined: Module["defined"] = new Map();
  for (const symbol of symbols) {
    const { name, type, binding, section, value } = symbol;
    if (type > SYMBOL_TYPES.file || binding === "other" || !isInside(symbol)) return undefined;
    if (!section || !whole.has(section)) continue;
    defined.set(name.replace(PREFIX, ""), { ...placeIn(section, value), exported: binding === "global" });
  }
  return { chunks, defined };
}

const needsExecutableStack = ({ sections }: ElfFile): boolean =>
  sections.some((section) => section.name === ".note.GNU-stack" && has(section, "execute"));

export function moduleOf(object: ElfFile): Module | undefined {
  if (needsExecutableStack(object)) return undefined;
  const loaded = object.sections.filter((section) => has(section, "alloc") && section.type !== SECTION_TYPES.note);
  return extract(loaded, object.symbols, false);
}

/** The module of each unit of a batch, by the unit's prefix. */
export function modulesOf(object: ElfFile): (prefix: string) => Module | undefined {
  if (needsExecutableStack(object)) return () => undefined;
  const owned = groupBy(object.symbols, ({ name }) => PREFIX.exec(name)?.[0]);
  return (prefix) => {
    const symbols = owned.get(prefix) ?? [];
    const inOrder = symbols
      .flatMap(({ section }) => section ?? [])
      .sort((a, b) => a.bytes.byteOffset - b.bytes.byteOffset);
    return extract(inOrder, symbols, true);
  };
}
