import { closingBracket, splitAt } from "./brackets.js";
import { isInternalKeyword } from "./linkage.js";
import { type Definition, outline } from "./outline.js";
import { codeTokens, type Span, type Token, tokenize } from "./tokens.js";
import { typedefExpander } from "./typedefs.js";

const TYPE_END = /^(char|short|int|long|float|double|unsigned|bool|\w+_t)$/;

const nameIndex = (head: readonly Token[], name: string): number =>
  head.findIndex(({ text }, at) => text === name && head[at + 1]?.text === "(");

export const spell = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(" ");

/** All of a definition but its body, less `static` and `inline`. */
export const headOf = ({ tokens, bodyAt }: Definition): Token[] =>
  tokens.slice(0, bodyAt).filter((token, at) => !isInternalKeyword(token) || tokens[at - 1]?.text === "[");

/** The head of a function of `code`, with the typedefs that precede it spelled out, also those of `headers`. */
export function expandedHeadOf(definition: Definition, code: string, headers = ""): Token[] {
  const before = `${headers}\n${code.slice(0, definition.start)}`;
  const head = headOf(definition);
  return before.includes("typedef") ? codeTokens(typedefExpander(before)(spell(head))) : head;
}

/**
 * The parameters of an old-style head such as `f(n, x) float x;`, as a prototype would give them: `int n` and `double x`.
 * Such a function receives a `float` as a `double`.
 */
function oldStyleParameters(names: readonly Token[][], declarations: readonly Token[]): Token[][] {
  const wanted = names.map(spell);
  const isName = ({ text }: Token): boolean => wanted.includes(text);
  const declared = splitAt(declarations, ";").flatMap((declaration) => {
    const typeEnd = declaration.findIndex((token) => isName(token) || token.text === "*" || token.text === "(");
    const type = declaration.slice(0, typeEnd);
    return splitAt(declaration.slice(typeEnd), ",").map((declarator) => ({ type, declarator }));
  });
  return wanted.map((name) => {
    const found = declared.find(({ declarator }) => declarator.find(isName)?.text === name);
    if (!found) return codeTokens(`int ${name}`);
    const parameter = [...found.type, ...found.declarator];
    return kindOf(parameter) === "float" ? codeTokens(`double ${name}`) : parameter;
  });
}

/** What stands before the name, each parameter, and what follows the parameters. */
function partsOf(head: readonly Token[], name: string): { before: Token[]; parameters: Token[][]; after: Token[] } {
  const nameAt = nameIndex(head, name);
  const close = closingBracket(head, nameAt + 1);
  const parameters = splitAt(head.slice(nameAt + 2, close), ",");
  const [before, after] = [head.slice(0, nameAt), head.slice(close + 1)];
  if (after.at(-1)?.text !== ";") return { before, parameters, after };
  return { before, parameters: oldStyleParameters(parameters, after), after: [] };
}

const isPointer = (type: readonly Token[]): boolean => type.some(({ text }) => text === "*" || text === "[");

/**
 * The prototype of the function `name` that has this head, under `newName`. It leaves out what makes no difference to a
 * call, so `int f(const char *a, int b)` and `int f(long s[], int n)` both give `int f ( void * , int ) ;`.
 */
export function prototypeOf(head: readonly Token[], name: string, newName = name): string {
  const { before, parameters, after } = partsOf(head, name);
  const result = spell(before.filter((token) => !isInternalKeyword(token)));
  const types = parameters.map((tokens) => {
    if (isPointer(tokens)) return "void *";
    const isNamed = tokens.at(-1)?.kind === "identifier" && TYPE_END.test(tokens.at(-2)?.text ?? "");
    return spell(tokens.slice(0, isNamed ? -1 : undefined).filter(({ text }) => text !== "const"));
  });
  return `${result} ${newName} ( ${types.join(" , ")} ) ${spell(after)};`;
}

/** Whether a head holds only types and names: no attribute, pragma, assembly or other declaration. */
export function isBareHead(head: readonly Token[], name: string): boolean {
  const { before, parameters, after } = partsOf(head, name);
  const isHarmless = ({ kind, text }: Token): boolean =>
    kind === "punctuation" ? /^([*(),[\]]|\.\.\.)$/.test(text) : !/^(_Pragma|_*asm_*|__attribute_*|["'].*)$/.test(text);
  const startsWithType = before.every(({ kind, text }) => kind !== "punctuation" || text === "*");
  return startsWithType && after.length === 0 && [before, ...parameters].every((part) => part.every(isHarmless));
}

/** A `narrow` integer is shorter than an int. A `vector` travels as a double does. `other` is a struct, or unknown. */
export type ValueKind = "void" | "pointer" | "narrow" | "integer" | "float" | "double" | "vector" | "other";

const KINDS: [ValueKind, RegExp][] = [
  ["other", /<|\b(struct|union|_Complex|long double|__int128)\b/],
  ["void", /\bvoid\b/],
  ["float", /\b(float|float_t|_Float32)\b/],
  ["double", /\b(double|double_t|_Float64)\b/],
  ["vector", /\b(mf_vector|__m128\w*)\b/],
  ["narrow", /\b(bool|_Bool|char|short|u?int(8|16)_t)\b/],
  ["integer", /\b(int|long|signed|unsigned|enum|s?size_t|ptrdiff_t|u?int\w+_t)\b/],
];

/** Whether a type ends with the constants of an enum, as the result of `enum { NO, YES } f(void)` does. */
export const definesEnum = (type: readonly Token[]): boolean =>
  type.at(-1)?.text === "}" && type.some(({ text }) => text === "enum");

function kindOf(type: readonly Token[]): ValueKind {
  if (definesEnum(type)) return "integer";
  const text = spell(type);
  return isPointer(type) && !text.endsWith(">")
    ? "pointer"
    : (KINDS.find(([, form]) => form.test(text))?.[0] ?? "other");
}

export interface KindsOfSignature {
  result: ValueKind;
  parameters: ValueKind[];
}

/** What a function with this head takes and returns. Typedefs must have been spelled out. */
export function kindsOf(head: readonly Token[], name: string): KindsOfSignature {
  const { before, parameters } = partsOf(head, name);
  return {
    result: before.length === 0 ? "integer" : kindOf(before),
    parameters: parameters.map(kindOf).filter((kind) => kind !== "void"),
  };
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
