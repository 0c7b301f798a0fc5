import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, ToolError } from "../../base/errors.js";
import { readDebugVariables } from "../../binary/dwarf/variables.js";
import { readElf } from "../../binary/elf.js";
import { type Binary, TARGET_FILE } from "../../binary/gcc.js";
import type { Session } from "../../decompilers/ghidra/driver/session.js";
import type { LevelResult } from "../store/record.js";
import { byName, callbacksOf, imageOf } from "./image.js";
import { type Declared, findSites } from "./sites.js";

export interface Subject {
  /** The item's file, for messages. */
  path: string;
  target: string;
  declared: Declared[];
  shared: string[];
}

/** Ghidra sees only the stripped copy, under a name that says nothing. The twin says what was where. */
export async function decompileBinary(
  session: Session,
  { level, twin, stripped }: Binary,
  { path, target, declared, shared }: Subject,
): Promise<LevelResult> {
  const elf = readElf(twin);
  const symbol = elf.symbols.find(({ name, kind }) => name === target && kind === "function");
  if (!symbol) throw new InputError(`${path}: gcc made no external function ${target} at -${level}.`);
  const binary = join(session.folder, "binary");
  writeFileSync(binary, stripped);
  const answer = await session.decompile({ path: binary, target: symbol.address, callbacks: callbacksOf(elf) });
  if ("error" in answer) {
    throw new ToolError(
      `${path}: Ghidra failed at -${level} (${answer.error.trim()}). ` +
        "Take the item out of the tier, or name another Ghidra in GHIDRA_INSTALL_DIR.",
    );
  }
  const [{ text, name, variables }] = answer.functions;
  const sites = findSites(byName(variables), readDebugVariables(elf, TARGET_FILE, target), declared, answer.base);
  return { level, text, name, sites, image: imageOf(answer, elf, shared) };
}
