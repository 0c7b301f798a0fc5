import { closingBracket } from "./brackets.js";
import { type Definition, outline } from "./outline.js";
import { type Span, type Token, tokenize } from "./tokens.js";

const TYPE_END = /^(\*|char|short|int|long|float|double|unsigned|bool|\w+_t)$/;
const INTERNAL = /^(static|inline|__inline|__inline__)$/;

const nameIndex = (head: readonly Token[], name: string): number =>
  head.findIndex(({ text }, at) => text === name && head[at + 1]?.text === "(");

/** All of a definition but its body. */
export const headOf = ({ tokens, bodyAt }: Definition): Token[] => tokens.slice(0, bodyAt);

/**
 * The prototype of the function `name` that has this head, under `newName`. The names of parameters are left out where
 * that is safe, so `static int f(int a)` and `int f(int b)` both give `int f ( int ) ;`.
 */
export function prototypeOf(head: readonly Token[], name: string, newName = name): string {
  const nameAt = nameIndex(head, name);
  const isOldStyle = head.at(-1)?.text === ";";
  const isDroppableName = ({ kind, text }: Token, at: number): boolean =>
    kind === "identifier" &&
    TYPE_END.test(head[at - 1]?.text ?? "") &&
    /^[,)[]$/.test(head[at + 1]?.text ?? "") &&
    // Another parameter may need it, as in `int n, int values[n]`.
    !head.some((other, index) => other.text === text && index !== at);
  const words = (isOldStyle ? head.slice(0, nameAt + 1) : head).flatMap((token, at) => {
    if (at === nameAt) return newName;
    return INTERNAL.test(token.text) || isDroppableName(token, at) ? [] : token.text;
  });
  return `${words.join(" ")}${isOldStyle ? " ( )" : ""} ;`;
}

/** Whether a head holds only types and names: no attribute, pragma, assembly or other declaration. */
export function isBareHead(head: readonly Token[], name: string): boolean {
  const nameAt = nameIndex(head, name);
  const isHarmless = ({ kind, text }: Token): boolean =>
    kind === "punctuation" ? /^([*(),[\]]|\.\.\.)$/.test(text) : !/^(_Pragma|_*asm_*|__attribute_*|["'].*)$/.test(text);
  const startsWithType = head.slice(0, nameAt).every(({ kind, text }) => kind !== "punctuation" || text === "*");
  return startsWithType && closingBracket(head, nameAt + 1) === head.length - 1 && head.every(isHarmless);
}

export type ResultKind = "void" | "pointer" | "float" | "double" | "other";

/** What a function with this head returns. Typedefs must have been spelled out. */
export function resultKindOf(head: readonly Token[], name: string): ResultKind {
  const type = head.slice(0, nameIndex(head, name)).map(({ text }) => text);
  if (type.includes("*")) return "pointer";
  // A word inside C++'s `vector<double>` says nothing about the result itself.
  return (["void", "float", "double"] as const).find((word) => type.includes(word) && !type.includes("<")) ?? "other";
}

/** Each place where a text defines or declares the function `name` at file level, with the prototype that it gives. */
export function declarationsOf(text: string, name: string): (Span & { prototype: string })[] {
  return outline(tokenize(text)).flatMap((piece) => {
    const { start, end, tokens } = piece;
    const head = piece.kind === "function" ? headOf(piece) : tokens.slice(0, -1);
    const declares =
      piece.kind === "function"
        ? piece.name === name
        : nameIndex(head, name) >= 0 && !head.some((token) => token.text === "=");
    return declares ? { start, end, prototype: prototypeOf(head, name) } : [];
  });
}
