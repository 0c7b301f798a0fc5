import { present } from "../base/collections.js";
import { closingBracket, splitAt } from "../c/brackets.js";
import { castMask } from "../c/casts.js";
import { endsOperand, isCallee } from "../c/expressions.js";
import type { Token } from "../c/tokens.js";
import type { NamedFunction, NamedText } from "./ablation.js";

const list = (text: string): readonly string[] => text.split(" ");

// The families: a token is redrawn from the list that it belongs to.
const BINARY = ["+ - * / % & | ^ << >>", "< <= > >= == !=", "&& ||", "+= -= *= /= %= &= |= ^= <<= >>="].map(list);
const UNARY = list("- ~ !");
const STEPS = list("++ --");
const INTEGERS = list("0 1 2 3 4 5 6 7 8 9 10 0xc 0x10 0x18 0x1f 0x20 0x30 0x40 100 0xff");
const REALS = list("0.0 0.25 0.5 1.0 1.5 2.0 3.0 10.0 100.0");
const CHARACTERS = list("'\\0' '\\n' '\\t' '#' '(' ',' '-' '.' '0' '9' ':' 'A' 'Z' 'a' 'k' 'z'");
const STRINGS = list('"" "%d" "%s" "%c%c" "abc" "none" "ok" "error"');
/** By number of arguments: none, one, two, three or more. */
const CALLEES = [
  "rand getchar clock getpid random abort",
  "strlen malloc free abs atoi toupper sqrt strdup puts floor",
  "strcmp strcpy strcat strchr calloc realloc pow strstr fmod fputs",
  "memcpy memset memcmp strncmp strncpy strtol sprintf memchr",
].map(list);

/** A token that `operations` redraws, and what it is drawn from. */
export interface OperationPlace {
  token: Token;
  choices: readonly string[];
}

function placesIn(
  { definition: { tokens, bodyAt }, declarations }: NamedFunction,
  synthetic: ReadonlySet<Token>,
): OperationPlace[] {
  // Casts and declarations stay as they are, but initialisers are redrawn.
  const fixed = castMask(tokens);
  for (const declaration of declarations) {
    const own = new Set(declaration.tokens);
    for (let at = declaration.from; at < declaration.to; at++) fixed[at] ||= own.has(present(tokens[at]));
  }

  const choicesAt = (token: Token, at: number): readonly string[] | undefined => {
    // Redrawn labels of a `switch` could clash, and they are part of the control shape.
    if (tokens[at - 1]?.text === "case" || tokens[at - 2]?.text === "case") return undefined;
    if (token.kind === "number") return /^[^xX]*[.eE]/.test(token.text) ? REALS : INTEGERS;
    if (token.kind === "character") return CHARACTERS;
    if (token.kind === "string") return STRINGS;
    if (token.kind === "identifier") {
      if (synthetic.has(token) || !isCallee(tokens, at)) return undefined;
      const count = splitAt(tokens.slice(at + 2, closingBracket(tokens, at + 1)), ",").length;
      return CALLEES[Math.min(count, CALLEES.length - 1)];
    }
    // The `*` of a type, as in `sizeof(int *)`.
    if (tokens[at + 1]?.text === ")" && token.text === "*") return undefined;
    return [STEPS, ...(endsOperand(tokens, at - 1) ? BINARY : [UNARY])].find((family) => family.includes(token.text));
  };

  return tokens.flatMap((token, at) => {
    const choices = at > bodyAt && !fixed[at] ? choicesAt(token, at) : undefined;
    return choices ? { token, choices } : [];
  });
}

/** The operators, constants and library callees of the statements, but not `=`, `*p`, `&x` or casts. */
export function operationPlaces({ functions, synthetic }: NamedText): OperationPlace[] {
  const syntheticTokens = new Set(synthetic.values());
  return functions.flatMap((each) => placesIn(each, syntheticTokens));
}
