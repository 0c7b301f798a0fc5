import { readDefinitions } from "./functions.js";
import { codeTokens } from "./tokens.js";

/** What C++ has and C has not, as it reads with one space between tokens. */
const NOT_C = new RegExp(
  [
    // A scope, but not the `[[gnu::cold]]` of C23.
    /(?<!\[ \[ )\b\w+ :: (?:~ )?[A-Za-z_]\w*/,
    /\b(?:using namespace|class \w+ [{:]|try \{|throw \w+|(?<=[=(,] |return )new \w+|delete (?:\[ \] )?\w+)/,
    /\b(?:static|dynamic|reinterpret|const)_cast </,
    // A variable whose type is a template.
    /(?<=[;{}] )\w+ < \w[\w *,<]{0,100} >>? (?:[*&] )?[A-Za-z_]\w* [;=({]/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** The first words of a source that show it to be C++, if any do. */
export function signOfCppSource(source: string): string | undefined {
  const words = codeTokens(source).map(({ kind, text }) => (kind === "string" ? '""' : text));
  // A reference or a template among the parameters. An array's size there may be any expression.
  const parameter = readDefinitions(source)
    .flatMap(({ parameters }) => parameters.map((tokens) => tokens.map(({ text }) => text).join(" ")))
    .find((each) => /^[^[(]*[&<]/.test(each));
  return NOT_C.exec(words.join(" "))?.[0].replace(" :: ", "::") ?? parameter;
}
