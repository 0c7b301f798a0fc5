import { closeSync, openSync, readSync, statSync } from "node:fs";

/** Whether a file begins as an ELF, Windows or Mach-O binary or a static library does. Only ELF can be imported. */
export function isCompiled(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const start = Buffer.alloc(8);
  const file = openSync(path, "r");
  readSync(file, start);
  closeSync(file);
  return ["\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "!<arch>"].some((magic) =>
    start.toString("latin1").startsWith(magic),
  );
}
