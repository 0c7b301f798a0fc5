// Whether a text can be ablated wholly. The tests here go by the shape of the text, and use no dialect's list of names.
import { InputError } from "../base/errors.js";
import type { Token } from "../c/tokens.js";
import { DIALECTS, type DialectName, recogniseDialect } from "../decompilers/dialect.js";
import { respell } from "../decompilers/spelling.js";
import type { NamedText } from "./ablation.js";
import { nameUses } from "./name-uses.js";
import { readNamedText } from "./named-text.js";

/** A name that ends in an address. Four decimal digits, as in `iso_8859`, are not taken for one. */
const ADDRESSED = /(?:0x[0-9a-f]{3,}|_(?![1-9]\d{3}$)(?=[a-f]*\d)[0-9a-f]{4,})$/i;
/** A numbered variable that the text never declares. */
const NUMBERED = /^(?:[agv]|arg_?|var_?|param_|local_)\d[0-9a-f]*$/;
/** Ghidra writes the address of a piece of code as `&LAB_00101234`. Labels are not renamed. */
const CODE_ADDRESS = /^_?LAB_/;

/** A name that looks machine-made and that no condition would change, if the text has one. */
export function unablatedName({ tokens, functions, synthetic }: NamedText): string | undefined {
  const renamed = new Set(Array.from(synthetic.values(), ({ text }) => text));
  for (const [name, use] of nameUses(tokens, functions)) {
    if (renamed.has(name) || use === "type" || use === "label" || CODE_ADDRESS.test(name)) continue;
    if (ADDRESSED.test(name) || (use === "value" && NUMBERED.test(name))) return name;
  }
  return undefined;
}

/** A template's arguments and what follows them in a declaration or a cast: `<long,char> *this;` or `<int> *)`. */
const TEMPLATE = /<\w[\w ,*<>]{0,400}> ?(?:[*&]+ ?\)|[*&]* ?\w+ ?[;[])/y;

/** The first sign that a text is C++, with the words around it. */
function signOfCpp({ text, tokens }: NamedText): string | undefined {
  const isSign = ({ text: word, start }: Token, at: number): boolean => {
    const before = tokens[at - 1];
    // Ghidra puts a jump table into a namespace of its own, also in C.
    if (word === "::") return !before?.text.startsWith("switchD");
    if (word !== "<") return word === "__thiscall" || (word === "operator" && tokens[at + 1]?.kind === "identifier");
    TEMPLATE.lastIndex = start;
    return (
      before?.kind === "identifier" &&
      before.end === start &&
      /^[;{}(]$/.test(tokens[at - 2]?.text ?? ";") &&
      TEMPLATE.test(text)
    );
  };
  const at = tokens.findIndex(isSign);
  return at < 0 ? undefined : text.slice(tokens[Math.max(0, at - 1)]?.start, (tokens[at + 1] ?? tokens[at])?.end);
}

/** A character that C has no use for, or a literal that is not closed and so hides the rest of its line. */
function isNotC({ kind, text }: Token): boolean {
  if (kind === "string" || kind === "character") return !/^\w*(["']).*\1$/s.test(text);
  return kind === "punctuation" && /[@`\\]|[^ -~]/.test(text);
}

/** Why the conditions would leave some of a text's names as they are, if they would. */
function obstacleIn(named: NamedText): string | undefined {
  if (named.dialect.conditions) return undefined;
  const cpp = signOfCpp(named);
  if (cpp) return `it is C++ ("${cpp.slice(0, 60)}"), whose class and template names no condition can hide`;
  if (!named.functions.some(({ definition }) => definition.complete)) {
    return "it holds no complete C function. Give the decompiler's text, from the return type to the closing brace";
  }
  const stray = named.tokens.find(isNotC);
  if (stray) {
    const around = named.text.slice(Math.max(0, stray.start - 20), stray.start + 20).replace(/\s+/g, " ");
    return `it stops being C at "${around.trim()}", so the names there cannot be read`;
  }
  const name = unablatedName(named);
  const known = Object.values(DIALECTS).flatMap(({ label, conditions }) => (conditions ? [] : label));
  return (
    name && `"${name}" looks made up, but not by ${named.dialect.label}. The known decompilers are ${known.join(", ")}`
  );
}

/**
 * Reads a text that comes from outside, with its names respelled as identifiers. Throws an InputError, whose message
 * starts with `subject`, unless every condition would reach all of its made-up names.
 */
export function readWhole(text: string, subject: string, dialect: DialectName = recogniseDialect(text)): NamedText {
  const named = readNamedText(respell(text, DIALECTS[dialect]), DIALECTS[dialect]);
  const obstacle = obstacleIn(named);
  if (obstacle) throw new InputError(`${subject} cannot be ablated: ${obstacle}.`);
  return named;
}
