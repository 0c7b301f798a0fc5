import { AT } from "../../binary/dwarf/codes.js";
import { allEntries, has, originOf, textOf } from "../../binary/dwarf/entries.js";
import type { DebugFunction } from "../../binary/dwarf/functions.js";
import type { OpenBinary } from "../../binary/open.js";
import type { NeverReturning } from "../../decompilers/ghidra/driver/protocol.js";

/** The functions that are declared never to return. Ghidra knows `exit`, but not `errx` or those of other libraries. */
export function declaredNeverReturning({ elf, info }: OpenBinary, functions: readonly DebugFunction[]): NeverReturning {
  const declarations = allEntries(info).filter((entry) => has(entry, AT.noReturn) && has(entry, AT.declaration));
  const names = new Set(declarations.map((entry) => textOf(entry, AT.name)));
  return {
    addresses: functions.flatMap(({ code, address }) => (has(originOf(code), AT.noReturn) ? address : [])),
    imports: elf.dynamicSymbols.flatMap((symbol) => (symbol.undefined && names.has(symbol.name) ? symbol.name : [])),
  };
}
