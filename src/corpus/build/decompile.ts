import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { present } from "../../base/collections.js";
import { InputError, ToolError } from "../../base/errors.js";
import { disassemble } from "../../binary/disassemble.js";
import { readDebugInfo } from "../../binary/dwarf/entries.js";
import { readDebugFunctions } from "../../binary/dwarf/functions.js";
import { readDebugVariables } from "../../binary/dwarf/variables.js";
import { type ElfFile, type ElfSymbol, readElfFile, SYMBOL_TYPES } from "../../binary/elf-file.js";
import type { Binary } from "../../binary/gcc.js";
import { itemResponse } from "../../decompilers/ghidra/driver/protocol.js";
import type { Session } from "../../decompilers/ghidra/driver/session.js";
import { assemblyView } from "../assembly-view.js";
import type { ItemDescription } from "../source/describe.js";
import type { StoredView } from "../store/record.js";
import { callbacksOf, exportedSymbols, imageOf, sortedByName } from "./image.js";
import { findSites } from "./sites.js";

function findTarget(
  unstripped: Buffer,
  { path, target }: { path: string; target: string },
  level: string,
): { elf: ElfFile; symbol: ElfSymbol } {
  const elf = present(readElfFile(unstripped), "an x86-64 binary");
  const symbol = exportedSymbols(elf).find(({ name, type }) => name === target && type === SYMBOL_TYPES.function);
  if (!symbol) throw new InputError(`${path}: gcc made no external function ${target} at -${level}.`);
  return { elf, symbol };
}

/** An item links only with the C library, so every import keeps its name. */
export async function disassembleBinary(
  { level, unstripped, stripped }: Binary,
  item: { path: string; target: string },
): Promise<StoredView> {
  const { value, size } = findTarget(unstripped, item, level).symbol;
  return assemblyView((await disassemble(stripped, () => true))({ from: value, to: value + size }));
}

/**
 * Ghidra sees only the stripped copy, under a neutral file name. The unstripped copy gives the target's address and
 * the sites. `path` names the item in messages, and `shared` lists the globals that its self-test uses too.
 */
export async function decompileBinary(
  session: Session,
  { level, unstripped, stripped }: Binary,
  { path, target, declared, shared }: ItemDescription & { path: string; shared: string[] },
): Promise<StoredView> {
  const { elf, symbol } = findTarget(unstripped, { path, target }, level);
  const binary = join(session.folder, "binary");
  writeFileSync(binary, stripped);
  session.send({ kind: "item", path: binary, target: symbol.value, callbacks: callbacksOf(elf) });
  const result = await session.receive(itemResponse);
  if ("error" in result) {
    throw new ToolError(
      `${path}: Ghidra failed at -${level} (${result.error.trim()}). ` +
        "Take the item out of the tier, or name another Ghidra in GHIDRA_INSTALL_DIR.",
    );
  }
  const [{ text, name, variables }] = result.functions;
  const described = readDebugFunctions(readDebugInfo(elf)).find(({ address }) => address === symbol.value);
  const debug = described ? readDebugVariables(described, "x86-64") : [];
  const sites = findSites(sortedByName(variables), debug, declared, result.base);
  return { text, name, sites, image: imageOf(result, elf, shared) };
}
