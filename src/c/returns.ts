import type { Replacement } from "./linkage.js";
import type { Definition } from "./outline.js";
import { definesEnum, expandedHeadOf, headOf, kindsOf, spell } from "./prototype.js";
import { replaceSpans } from "./tokens.js";

/** The type of a function's result. Undefined where it does not stand before the name, as in `int (*f(void))[3]`. */
export function resultTypeOf(definition: Definition): string | undefined {
  const head = headOf(definition);
  const nameToken = definition.tokens[definition.nameAt];
  const type = head.filter(({ start, text }) => start < (nameToken?.start ?? 0) && text !== "extern");
  if (definesEnum(type)) return "int";
  return type.some(({ text }) => text === "(" || text === "{") ? undefined : spell(type) || "int";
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
export function withUnsetResults(code: string, definitions: readonly Definition[]): string {
  const edits = definitions.flatMap((definition, index) => {
    const { tokens, name, complete, start, end } = definition;
    const type = resultTypeOf(definition);
    if (!type || !complete || name === "main") return [];
    if (kindsOf(expandedHeadOf(definition, code), name).result === "void") return [];
    // The type is named outside the function, where no variable hides it. It may still be void, through a macro.
    const pointer = `mf_result${index}`;
    const text = `{ long mf_unset[sizeof *${pointer} / 8 + 1]; ${pointer} = (void *)mf_unset; return *${pointer}; }`;
    const exits = tokens.flatMap((token, at) => {
      const next = tokens[at + 1];
      return token.text === "return" && next?.text === ";" ? { start: token.start, end: next.end, text } : [];
    });
    if (!endsInReturn(definition)) exits.push({ start: end - 1, end: end - 1, text });
    return exits.length > 0 ? [{ start, end: start, text: `static ${type} *${pointer}; ` }, ...exits] : [];
  });
  return replaceSpans(code, edits);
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

/** Edits that pass what `main` returns through the function `wrapper`: also the 0 that it returns by reaching its end. */
export function wrapReturns(code: string, main: Definition, wrapper: string): Replacement[] {
  const { tokens, end } = main;
  const edits = tokens.flatMap((token, at) => {
    const semicolon = token.text === "return" && tokens.find(({ text }, later) => later > at && text === ";");
    if (!semicolon) return [];
    const value = code.slice(token.end, semicolon.start).trim() || "0";
    return { start: token.start, end: semicolon.end, text: `return ${wrapper}(${value});` };
  });
  return endsInReturn(main) ? edits : [...edits, { start: end - 1, end: end - 1, text: `    return ${wrapper}(0);\n` }];
}
