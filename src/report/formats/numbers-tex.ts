import type { Entry } from "../../numbers/entry.js";
import { oneLine, show } from "../text/phrase.js";
import { latexText } from "./latex-text.js";

/** The keys that can be typed as a macro's argument. */
const CITABLE = /^[\w./ -]+$/;

const MACROS = String.raw`% Written by memfloor figures. Format 1. \input it in the preamble.
%   \memfloor{key}       the value, rounded as in the tables; a very small p as a power of ten
%   \memfloorexact{key}  every digit of a number; it expands inside \num and the like
%   \memfloorn{key}      the n behind it
% A key that NUMBERS.md lacks is an error.
\begingroup
\makeatletter
\protected\gdef\memfloor@unknown#1{\PackageError{memfloor}{Unknown key '\detokenize{#1}'}{Search NUMBERS.md for it.}}
\gdef\memfloor@cite#1#2{\ifcsname memfloor:\detokenize{#2}\endcsname
  \expandafter\expandafter\expandafter#1\csname memfloor:\detokenize{#2}\endcsname\else\memfloor@unknown{#2}\fi}
\gdef\memfloor@shown#1#2#3{#1}
\gdef\memfloor@exact#1#2#3{#2}
\gdef\memfloor@n#1#2#3{#3}
\protected\gdef\memfloor{\memfloor@cite\memfloor@shown}
\gdef\memfloorexact{\memfloor@cite\memfloor@exact}
\gdef\memfloorn{\memfloor@cite\memfloor@n}
\def\do#1#2#3#4{\expandafter\gdef\csname memfloor:\detokenize{#1}\endcsname{{#2}{#3}{#4}}}
\let\redo\do`;

function definition(entry: Entry): string {
  const shown = latexText(show(entry));
  const rest = `{${typeof entry.value === "number" ? entry.value : shown}}{${entry.n ?? "n/a"}}`;
  const line = `\\do{${entry.key}}{${shown}}${rest}`;
  if (typeof entry.value !== "number" || !show(entry).startsWith("<")) return line;
  // A table says "<0.0001", which cannot follow "p =" in a sentence. `verify` compares the first line between releases.
  const [digits, exponent] = entry.value.toExponential(1).split("e");
  const number = entry.value === 0 ? "0" : `\\ensuremath{${digits}\\times10^{${exponent}}}`;
  return `${line}\n\\redo{${entry.key}}{${number}}${rest}`;
}

export function numbersTex(entries: Entry[], banner: string): string {
  return [
    ...(banner ? [`% ${oneLine(banner)}`] : []),
    MACROS,
    ...entries.filter(({ key }) => CITABLE.test(key)).map(definition),
    "\\endgroup\n",
  ].join("\n");
}
