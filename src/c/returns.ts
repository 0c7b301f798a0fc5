import { closingBracket, splitAt } from "./brackets.js";
import type { Replacement } from "./linkage.js";
import type { Definition } from "./outline.js";
import { expandedHeadOf, headOf, kindsOf, spell } from "./prototype.js";
import { isFreeName, replaceSpans, TYPE_KEYWORDS } from "./tokens.js";

/** The type of a function's result. Undefined where it does not stand before the name, as in `int (*f(void))[3]`. */
export function resultTypeOf(definition: Definition): string | undefined {
  const head = headOf(definition);
  const nameToken = definition.tokens[definition.nameAt];
  const type = head.filter(({ start, text }) => start < (nameToken?.start ?? 0) && text !== "extern");
  return type.some(({ text }) => text === "(") ? undefined : spell(type) || "int";
}

function endsInReturn({ tokens }: Definition): boolean {
  const last = tokens.findLastIndex(({ text }) => text === "return");
  const end = tokens.findIndex(({ text }, at) => at > last && text === ";");
  return last >= 0 && end === tokens.length - 2 && /^[;{}]$/.test(tokens[last - 1]?.text ?? "");
}

/**
 * Where a function that has a result ends without giving one, by a bare `return;` or at its closing brace, the caller
 * reads a leftover register. This makes it return a variable that was never set instead.
 */
function unsetResults(code: string, definitions: readonly Definition[]): Replacement[] {
  return definitions.flatMap((definition) => {
    const { tokens, name, complete, end } = definition;
    const type = resultTypeOf(definition);
    if (!type || !complete || name === "main") return [];
    if (kindsOf(expandedHeadOf(definition, code), name).result === "void") return [];
    const text = `{ ${type} mf_unset; return mf_unset; }`;
    const bare = tokens.flatMap((token, at) => {
      const next = tokens[at + 1];
      return token.text === "return" && next?.text === ";" ? { start: token.start, end: next.end, text } : [];
    });
    return endsInReturn(definition) ? bare : [...bare, { start: end - 1, end: end - 1, text }];
  });
}

/** A call with no prototype in sight may pass too few arguments. This makes it pass unset variables for the rest. */
function unsetArguments(code: string, definitions: readonly Definition[]): Replacement[] {
  const byName = new Map(definitions.map((definition) => [definition.name, definition]));
  return definitions.flatMap(({ tokens, bodyAt, start }) =>
    tokens.flatMap(({ text }, at) => {
      const callee =
        at > bodyAt && tokens[at + 1]?.text === "(" && isFreeName(tokens, at) ? byName.get(text) : undefined;
      if (!callee || (callee.start <= start && headOf(callee).at(-1)?.text !== ";")) return [];
      const close = closingBracket(tokens, at + 1);
      const given = splitAt(tokens.slice(at + 2, close), ",").length;
      // After a type, it is a declaration and not a call.
      const isDeclared = TYPE_KEYWORDS.has(tokens[at - 1]?.text ?? "") || tokens[at - 1]?.kind === "identifier";
      const kinds = kindsOf(expandedHeadOf(callee, code), text).parameters;
      const missing = kinds.slice(given, spell(headOf(callee)).includes("...") ? -1 : undefined);
      const end = tokens[close]?.start;
      if (isDeclared || missing.length === 0 || end === undefined) return [];
      const unset = missing.map((kind) => `({ ${/float|double/.test(kind) ? "double" : "long"} mf_unset; mf_unset; })`);
      return { start: end, end, text: (given > 0 ? ", " : "") + unset.join(", ") };
    }),
  );
}

/** Makes the functions of `code` read an unset variable wherever they would read a leftover register. */
export function withUnsetForLeftovers(code: string, definitions: readonly Definition[]): string {
  const edits = [...unsetResults(code, definitions), ...unsetArguments(code, definitions)];
  return replaceSpans(
    code,
    edits.sort((a, b) => a.start - b.start),
  );
}

/** The parameters through which a function hands back a value, as in `*count = n` or `(*count)++`, and not an array. */
export function outParametersOf({ tokens, bodyAt, parameters }: Definition): string[] {
  const body = ` ${spell(tokens.slice(bodyAt))} `;
  return parameters.flatMap((parameter) => {
    const name = parameter.at(-1)?.text ?? "";
    if (parameter.at(-2)?.text !== "*" || !/^\w+$/.test(name)) return [];
    const isWritten = new RegExp(`\\* ${name} (\\) )?([-+]?=|\\+\\+) |\\+\\+ (\\( )?\\* ${name} `).test(body);
    const isArray = new RegExp(`(?<!\\*) ${name} (\\[|\\+)|\\* ${name} \\+\\+|\\+\\+ ${name} `).test(body);
    return isWritten && !isArray ? name : [];
  });
}
