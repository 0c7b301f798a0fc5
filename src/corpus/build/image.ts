import type { Elf, Relocation, Section } from "../../binary/elf.js";
import type { Decompiled, Reading } from "../../decompilers/ghidra/driver/protocol.js";
import type { Image, PrintedFunction } from "../../decompilers/ghidra/image.js";

const DATA_SECTIONS = [".rodata", ".data.rel.ro", ".data", ".bss"];

const holds = (section: Section | undefined, address: number): boolean =>
  section !== undefined && section.address <= address && address < section.address + section.size;

const dataOf = (elf: Elf): Section[] => DATA_SECTIONS.flatMap((name) => elf.sections.get(name) ?? []);

const pointersOf = (elf: Elf): Relocation[] =>
  elf.relocations.filter(({ address }) => dataOf(elf).some((section) => holds(section, address)));

/** The code that a binary's data points to. */
export function callbacksOf(elf: Elf): number[] {
  return pointersOf(elf).flatMap(({ to, symbol }) => (!symbol && holds(elf.sections.get(".text"), to) ? to : []));
}

/** Sorted, without repeats, so that the order of Ghidra's hash tables leaves no trace. */
export function byName<T extends { name: string }>(values: T[]): T[] {
  return [...new Map(values.map((value) => [value.name, value])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function factsOf({ address, variables, bitCasts }: Reading): Omit<PrintedFunction, "name" | "text"> {
  return { address, variables: byName(variables).map(({ stays: _, ...storage }) => storage), bitCasts };
}

/** What the target's text needs to run again. `elf` is the unstripped twin, and `shared` names some of its globals. */
export function imageOf({ base, functions, imports }: Decompiled, elf: Elf, shared: string[]): Omit<Image, "flags"> {
  const [target, ...callees] = functions;
  const words = new Set(functions.flatMap(({ text }) => text.match(/\w+/g) ?? []));
  const globals = functions
    .flatMap((each) => each.globals)
    .filter(({ name }) => words.has(name) || words.has(`_${name}`));
  // Ghidra prints some addresses as plain numbers.
  const isDataAddress = (word: string): boolean =>
    word.startsWith("0x") && dataOf(elf).some((section) => holds(section, Number(word) - base));
  const usesData = globals.length > 0 || [...words].some(isDataAddress);
  const blocks = dataOf(elf).map(({ name, address, size, writable, bytes }) => {
    const hex = bytes.toString("hex", 0, bytes.findLastIndex((byte) => byte !== 0) + 1);
    return { name, address: base + address, size, writable, hex };
  });
  const pointers = pointersOf(elf).map(({ address, to, symbol }) =>
    symbol ? { address: base + address, to, symbol } : { address: base + address, to: base + to },
  );
  return {
    ...factsOf(target),
    callees: callees.map((callee) => ({ name: callee.name, text: callee.text, ...factsOf(callee) })),
    imports: byName(imports.filter(({ name }) => words.has(name))),
    globals: byName(globals),
    blocks: usesData ? blocks : [],
    pointers: usesData ? pointers : [],
    shared: byName(elf.symbols.filter(({ name }) => shared.includes(name))).map(({ name, address, size }) => ({
      name,
      address: base + address,
      size,
    })),
    intrinsics: byName(functions.flatMap((each) => each.intrinsics)),
  };
}
