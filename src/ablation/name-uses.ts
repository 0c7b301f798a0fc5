import { castMask } from "../c/casts.js";
import { isCallee } from "../c/expressions.js";
import { isFreeName, type Token, tokenize, words } from "../c/tokens.js";
import type { NamedFunction } from "./ablation.js";

export type NameUse = "type" | "label" | "call" | "value";

const TAGS = words("struct union enum");
const STATEMENT_ENDS = words("; { } :");

/**
 * How a text uses each name that is not a member, going only by where the name stands. No dialect is asked.
 * A name that is once a type, a label or a callee is that throughout.
 */
export function nameUses(all: readonly Token[], functions: readonly NamedFunction[]): Map<string, NameUse> {
  const tokens = all.filter(({ kind }) => kind !== "comment");
  const inCast = castMask(tokens);
  const declaredTypes = new Set(
    functions
      .flatMap(({ declared }) => [
        declared.returnType,
        ...[...declared.parameters, ...declared.locals].map(({ type }) => type),
      ])
      .flatMap((type) => tokenize(type).map(({ text }) => text)),
  );
  const useAt = (name: string, at: number): NameUse => {
    const [before = ";", after] = [tokens[at - 1]?.text, tokens[at + 1]];
    if (before === "goto" || (after?.text === ":" && STATEMENT_ENDS.has(before))) return "label";
    const opensDeclaration =
      after?.kind === "identifier" || (after?.text === "*" && /^(?:[;{}]|extern|const)$/.test(before));
    if (inCast[at] || declaredTypes.has(name) || TAGS.has(before) || opensDeclaration) return "type";
    return isCallee(tokens, at) ? "call" : "value";
  };
  const uses = new Map<string, NameUse>();
  for (const [at, { text }] of tokens.entries()) {
    if (isFreeName(tokens, at) && (uses.get(text) ?? "value") === "value") uses.set(text, useAt(text, at));
  }
  return uses;
}
