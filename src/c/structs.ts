import { present, unique } from "../base/collections.js";
import { readDefinition, readDefinitions } from "./functions.js";
import { codeTokens, type Token } from "./tokens.js";

const isAccess = (text?: string): boolean => text === "." || text === "->";

/** The names that follow `.` or `->`. */
export const fieldsIn = (tokens: readonly Token[]): string[] =>
  unique(tokens.flatMap(({ kind, text }, at) => (kind === "identifier" && isAccess(tokens[at - 1]?.text) ? text : [])));

/**
 * The name of a type that is no tagged struct. Macros may stand beside it, as in `code const FAR *`, and they are usually
 * in capitals.
 */
function typedefIn(type: string): string[] {
  if (/\b(?:struct|union)\b/.test(type)) return [];
  const names = codeTokens(type.replace(/\[.*/, "")).flatMap(({ kind, text }) => (kind === "identifier" ? text : []));
  const name = names.findLast((each) => /[a-z]/.test(each)) ?? names[0];
  return name ? [name] : [];
}

/**
 * The structs and fields that a function's source names. Headers are not read, so a struct is a tag after `struct` or
 * `union`, or the type of a variable whose members the function uses.
 */
export function structsAndFields(source: string, target: string): { kind: "struct" | "field"; name: string }[] {
  const definition = present(readDefinitions(source).find(({ name }) => name === target));
  const { tokens } = definition;
  const namesWhere = (holds: (at: number) => boolean): string[] =>
    unique(tokens.flatMap(({ kind, text }, at) => (kind === "identifier" && holds(at) ? text : [])));
  const accessed = namesWhere((at) => isAccess(tokens[at + 1]?.text) && !isAccess(tokens[at - 1]?.text));
  const { parameters, locals } = readDefinition(definition);
  const types = [...parameters, ...locals]
    .filter(({ name }) => accessed.includes(name))
    .flatMap(({ type }) => typedefIn(type));
  const tags = namesWhere((at) => /^(?:struct|union)$/.test(tokens[at - 1]?.text ?? ""));
  return [
    ...unique([...tags, ...types]).map((name) => ({ kind: "struct", name }) as const),
    ...fieldsIn(tokens).map((name) => ({ kind: "field", name }) as const),
  ];
}
