import { depthChange } from "../../../c/brackets.js";
import { outline, type Piece } from "../../../c/outline.js";
import type { Token } from "../../../c/tokens.js";

function declaredIn(tokens: readonly Token[]): string[] {
  const names: string[] = [];
  let [depth, initialiser, enumDepth] = [0, false, -1];
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1]?.text ?? "", tokens[at + 1]?.text ?? ""];
    depth += depthChange(token);
    if (token.text === "enum") enumDepth = depth + 1;
    if (depth === 0 && (token.text === "=" || token.text === ",")) initialiser = token.text === "=";
    const isName = token.kind === "identifier" || /^(?:bool|true|false)$/.test(token.text);
    if (!isName || initialiser || /^(?:|typedef|extern|static|const)$/.test(before)) continue;
    const isConstant = depth === enumDepth && /^[{,]$/.test(before) && /^[,=}]$/.test(after);
    const isPointer = depth === 1 && before === "*" && tokens[at - 2]?.text === "(" && after === ")";
    if (isConstant || isPointer || (depth === 0 && /^(?:[;,=[(]|__attribute__)$/.test(after))) names.push(token.text);
  }
  return names;
}

/** The names that a file-level piece declares or defines. */
export function namesOf(piece: Piece): string[] {
  if (piece.kind === "function") return [piece.name];
  if (piece.kind !== "directive") return declaredIn(piece.tokens);
  return /^#\s*define\s+(\w+)/.exec(piece.tokens[0]?.text ?? "")?.slice(1) ?? [];
}

/** The functions, variables, types, constants and macros that a text has at file level. Support never repeats one. */
export function ownNames(tokens: readonly Token[]): Set<string> {
  return new Set(outline(tokens).flatMap(namesOf));
}
