import { present } from "../base/collections.js";
import type { Control } from "../base/vocabulary.js";
import { readDefinition } from "../c/functions.js";
import { isTooDeep, MAX_CODE_LENGTH } from "../c/limits.js";
import { type Definition, definitionsIn } from "../c/outline.js";
import { isFreeName, replaceSpans, type Token, tokenize } from "../c/tokens.js";
import { recogniseDialect } from "../decompilers/dialect.js";
import { type Naming, nameByDataflow, nameByPosition, nameDispenser } from "./naming.js";

const NAMINGS: Record<Control, Naming | null> = { dataflow: nameByDataflow, prior: nameByPosition, echo: null };

/** Gives each declaration its own new name. Scrambling can declare one name twice: its uses follow the later one. */
function rename(definition: Definition, naming: Naming, avoidsClashes: boolean): Token[] {
  const target = readDefinition(definition);
  const declared = [...target.parameters, ...target.locals];
  const oldNames = new Set(declared.map(({ name }) => name));
  const identifiers = definition.tokens.filter((_, at, tokens) => isFreeName(tokens, at));
  const reserved = identifiers.map(({ text }) => text).filter((name) => !oldNames.has(name));
  const newNames = naming(target, definition, nameDispenser(avoidsClashes ? reserved : []));
  const declaredAt = new Map(declared.map(({ start }, at) => [start, present(newNames[at])]));

  const inForce = new Map<string, string>();
  return identifiers.flatMap((token) => {
    const fresh = declaredAt.get(token.start);
    if (fresh) inForce.set(token.text, fresh);
    // Ghidra writes `_local_44` for an access wider than `local_44`.
    const widened = token.text.startsWith("_") ? inForce.get(token.text.slice(1)) : undefined;
    const text = inForce.get(token.text) ?? (widened && `_${widened}`);
    return text ? { ...token, text } : [];
  });
}

/** A built-in control's reply to decompiled code, ablated or not: the same code with its variables renamed. */
export function refineByRule(control: Control, code: string): string {
  const naming = NAMINGS[control];
  if (!naming || code.length > MAX_CODE_LENGTH) return code;
  // The other decompilers invent names such as `result`, which an ablation moves onto callees. If `prior` then avoided
  // them, its names would depend on the condition. The names that `opaque` gives tell nothing of the dialect.
  const avoidsClashes = control !== "prior" || recogniseDialect(code.replace(/\bv\d+\b/g, "")) === "ghidra";
  return renameVariables(code, naming, avoidsClashes);
}

/** Renames the variables of every function in `code`, and changes nothing else. A new name may clash unless told. */
export function renameVariables(code: string, naming: Naming, avoidsClashes = false): string {
  const definitions = definitionsIn(tokenize(code)).filter(({ tokens }) => !isTooDeep(tokens));
  return replaceSpans(
    code,
    definitions.flatMap((definition) => rename(definition, naming, avoidsClashes)),
  );
}
