import { present } from "../../../base/collections.js";
import type { Image } from "../image.js";
import { integerType } from "./definitions.js";

const POINTER_SIZE = 8;
/** No instruction asks for more. */
const ALIGNMENT = 64;

const startOf = ({ blocks }: Image): number =>
  Math.floor(Math.min(...blocks.map(({ address }) => address)) / ALIGNMENT) * ALIGNMENT;

/**
 * The offset of an address in `mf_image`, if the binary has data there. The address just past a block counts, as loops
 * compare with it.
 */
export function offsetInImage(image: Image, address: number): number | undefined {
  const isKnown = image.blocks.some((block) => block.address <= address && address <= block.address + block.size);
  return isKnown ? address - startOf(image) : undefined;
}

/**
 * Defines `mf_image`, a copy of the binary's data. It is one object, because decompiled code reads past the
 * end of one global into the next. `functionAt` names the function at an address.
 */
export function imageDefinition(image: Image, functionAt: (address: number) => string | undefined): string {
  const start = startOf(image);
  const cells = new Map(image.pointers.map((pointer) => [pointer.address, pointer]));
  const members: string[] = [];
  const values: string[] = [];
  const imports: string[] = [];
  let at = start;
  const add = (size: number, value: string, isPointer = false): void => {
    if (size <= 0) return;
    members.push(isPointer ? `void *m${members.length};` : `char m${members.length}[${size}];`);
    values.push(value);
    at += size;
  };
  const pointerValue = ({ to, symbol }: Image["pointers"][number]): string => {
    const [offset, name] = [offsetInImage(image, to), symbol ?? functionAt(to)];
    if (name === undefined) return offset === undefined ? `(void *)${to}` : `(char *)&mf_image + ${offset}`;
    imports.push(`extern char mf_import${imports.length}[] __asm__("${name}");`);
    return `mf_import${imports.length - 1}`;
  };
  for (const block of image.blocks.toSorted((a, b) => a.address - b.address)) {
    const end = block.address + block.size;
    const addBytes = (until: number): void => {
      const hex = block.hex.slice(2 * (at - block.address), 2 * (until - block.address));
      add(until - at, `"${hex.replace(/../g, "\\x$&")}"`);
    };
    add(block.address - at, '""');
    for (const address of [...cells.keys()].filter((cell) => cell >= at && cell < end).sort((a, b) => a - b)) {
      addBytes(address);
      add(POINTER_SIZE, pointerValue(present(cells.get(address))), true);
    }
    addBytes(end);
  }
  const type = `struct __attribute__((packed)) { ${members.join(" ")} }`;
  const attributes = `__attribute__((used, aligned(${ALIGNMENT})))`;
  return [...imports, `static ${type} mf_image ${attributes} = {${values.join(", ")}};`].join("\n");
}

/** Declares a global with the type that Ghidra read it as. An array as wide as a register is read as one value. */
export function globalDeclaration(name: string, type: string): string {
  const [, base = type, bounds = ""] = /^(.*?)\s*((?:\[\d+\])*)$/.exec(type) ?? [];
  const isValue = /undefined1?$/.test(base) && bounds === "[16]";
  const element = isValue ? integerType(16, false) : base === "string" ? "char" : base;
  // Hidden, so that gcc avoids the global offset table, through which the assembler would drop the 8 of `array + 8`.
  return `extern __attribute__((visibility("hidden"))) __typeof__(${element}) ${name}${isValue ? "" : bounds};`;
}
