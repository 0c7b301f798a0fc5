import { closingBracket } from "./brackets.js";
import { readFunctions } from "./functions.js";
import { codeTokens, type Token } from "./tokens.js";

/** What C++ has and C has not, as it reads with one space between tokens. */
const NOT_C = new RegExp(
  [
    /\b\w+ :: (?:~ )?[A-Za-z_]\w*/,
    /\b(?:using namespace|class \w+ [{:]|try \{)/,
    // Only where no declaration can stand, since `int delete UNUSED` is C.
    /(?<=(?:[=(]|\breturn) )new \w+|(?<=(?:[;{}):]|\belse) )(?:throw|delete(?: \[ \])?) \w+/,
    /\b(?:static|dynamic|reinterpret|const)_cast </,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** C has `::` too, in `[[gnu::cold]]` and between the operands of `asm`. */
function withoutAttributesAndAsm(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let isAsm = false;
  for (let at = 0, token = tokens[at]; token; token = tokens[++at]) {
    const opens = isAsm ? token.text === "(" : token.text === "[" && tokens[at + 1]?.text === "[";
    if (opens) at = closingBracket(tokens, at);
    else kept.push(token);
    // Qualifiers may stand between `asm` and its bracket.
    isAsm = /^_*asm_*$/i.test(token.text) || (isAsm && /^\w/.test(token.text));
  }
  return kept;
}

/** The first words of a source that show it to be C++, if any do. */
export function signOfCppSource(source: string): string | undefined {
  const words = withoutAttributesAndAsm(codeTokens(source)).map(({ kind, text }) => (kind === "string" ? '""' : text));
  // A reference or a template. An array's size may be any expression.
  const variable = readFunctions(source)
    .flatMap(({ parameters, locals }) => [...parameters, ...locals])
    .find(({ type }) => /^[^[(]*[&<]/.test(type));
  return NOT_C.exec(words.join(" "))?.[0].replace(" :: ", "::") ?? (variable && `${variable.type} ${variable.name}`);
}
