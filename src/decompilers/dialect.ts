import { memoized } from "../base/memoized.js";
import type { CFunction } from "../c/functions.js";
import { tokenize } from "../c/tokens.js";
import { assemblyName } from "./assembly.js";
import * as dialects from "./dialects.js";
import type { Image } from "./ghidra/image.js";
import type { Respelling } from "./spelling.js";

/** What a name that a decompiler made up stands for. */
export type MadeUpKind = "variable" | "function" | "data" | "field" | "label";

/** One function as a decompiler printed it. Every view of an item is one. */
export interface DecompiledFunction {
  text: string;
  /** The decompiler's name for the function. */
  name: string;
  /** What the binary holds around the function. Absent if only the text is known. */
  image?: Image;
}

/** C that compiles by itself, and the function in it that a test should call. */
export interface CompilableCode {
  code: string;
  entry: string;
}

/** One decompiler's way of writing code: which names it makes up, and how to make C of its text. */
export interface Dialect {
  /** The decompiler's name, for people. */
  label: string;
  /** Set for a text that is not C: the only conditions that mean something for it. */
  conditions?: readonly string[];
  /** What a name stands for, if it has the form of one that the decompiler makes up, such as `iVar1`. */
  madeUpKind(name: string): MadeUpKind | undefined;
  /** The part of a made-up name that tells its type or storage: `iVar` for `iVar1`. Empty for any other name. */
  prefixOf(name: string): string;
  /** The text that the decompiler copied from a string into that string's name, if it did. */
  textInName(name: string): string | undefined;
  /** Whether this is one of the decompiler's own types or operations, such as `undefined4` or `CONCAT44`. */
  isBuiltIn(name: string): boolean;
  /** Matches habits of layout by which its text can be told when the names do not tell. */
  layout?: RegExp;
  /** How to make identifiers of the names that it prints with characters that C does not allow. */
  respellings: Respelling[];
  /** Whether a comment is of a kind that repeats made-up names, which no condition would change there. */
  dropsComment?(comment: string): boolean;
  /** Whether it may have invented this ordinary-looking name for a global, which the text does not declare. */
  mayNameGlobal?(name: string): boolean;
  /** Whether `toC` declares this name for code that uses it. */
  supplies(name: string): boolean;
  /** Makes C of code in this dialect, to be compiled after `headers`. Code that needs nothing comes back as it is. */
  toC(code: string, headers?: string): string;
  /** Like `toC`, but also adds the data and callees that the binary holds. See `compilableCode` for the arguments. */
  toCWithImage?(
    code: string,
    target: CFunction,
    original: Required<DecompiledFunction>,
    besideTest: boolean,
  ): CompilableCode;
}

export type DialectName = keyof typeof dialects;
export const DIALECTS: Readonly<Record<DialectName, Dialect>> = dialects;
export const DIALECT_NAMES = Object.keys(DIALECTS) as DialectName[];
export const DEFAULT_DIALECT: DialectName = "ghidra";

/** A variable's name, such as `v1` or `x0`, could be anyone's, so it counts for less than any other sign. */
function weightOf(name: string, { madeUpKind, isBuiltIn }: Dialect): number {
  const kind = madeUpKind(name);
  return kind === "variable" ? 1 : kind || isBuiltIn(name) ? 3 : 0;
}

/** The dialects that a name is a sign of, each with its weight. Most names are a sign of none. */
const signsIn = memoized(
  String,
  (name: string) =>
    DIALECT_NAMES.map((dialect) => ({ dialect, weight: weightOf(name, DIALECTS[dialect]) })).filter(
      ({ dialect, weight }) => weight > 0 && dialect !== "assembly",
    ),
  20_000,
);

/** The dialect that best accounts for a text's names. A tie, as on plain C, goes to `usual`. */
export function recogniseDialect(text: string, usual = DEFAULT_DIALECT): DialectName {
  if (assemblyName(text)) return "assembly";
  const names = new Set<string>();
  for (const token of tokenize(text)) if (token.kind === "identifier") names.add(token.text);
  const signs = [...names].flatMap((name) => signsIn(name));
  const scoreOf = (name: DialectName): number => {
    const fromNames = signs.reduce((sum, { dialect, weight }) => sum + (dialect === name ? weight : 0), 0);
    return fromNames + (fromNames > 0 && DIALECTS[name].layout?.test(text) ? 2 : 0);
  };
  const candidates = [usual, ...DIALECT_NAMES].filter((name) => name !== "assembly");
  return candidates.reduce((best, other) => (scoreOf(other) > scoreOf(best) ? other : best));
}

/**
 * Makes C of `code`, whose function `target` is a rewrite of the view `original`, or that view's own text.
 * `besideTest` says that it will be linked with the item's self-test, whose globals it may share.
 */
export function compilableCode(
  code: string,
  target: CFunction,
  original: (DecompiledFunction & { dialect?: DialectName }) | undefined,
  besideTest: boolean,
): CompilableCode {
  const { toC, toCWithImage } = DIALECTS[original?.dialect ?? recogniseDialect(code)];
  if (original?.image && toCWithImage)
    return toCWithImage(code, target, { ...original, image: original.image }, besideTest);
  return { code: toC(code), entry: target.name };
}
