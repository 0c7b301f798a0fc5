// Ghidra sees no symbol that a binary defines. Names of the project still reach its text in two ways: as the names of
// what it imports from other libraries, and inside literals. Both are taken out here.
import { range } from "../../base/collections.js";
import { AT, TAG } from "../../binary/dwarf/codes.js";
import { allEntries, definesFunction, has, namesOf } from "../../binary/dwarf/entries.js";
import { SYMBOL_TYPES } from "../../binary/elf-file.js";
import type { OpenBinary } from "../../binary/open.js";
import { systemSymbols } from "../../binary/strip.js";
import { hideNamesInNumbers, replaceWordsOfString } from "../../c/text-in-literals.js";
import { codeTokens, isFreeName, replaceSpans, type Token } from "../../c/tokens.js";
import { headerOf } from "../../decompilers/ghidra/recompile/library.js";
import { assertedStrings } from "./assertions.js";

export interface ProjectNames {
  /** Its functions and globals, and what it imports from any library but the C library. */
  symbols: Set<string>;
  /** The variables and fields of all its functions and structs. */
  variables: Set<string>;
  /** A made-up name for each of those imports. The library may well be another part of the same project. */
  imports: Map<string, string>;
  /** Its other imports, which keep their names. */
  standard: Set<string>;
}

/** No code or data of a file under the size limit has an address this high. */
const FIRST_IMPORT_ADDRESS = 0xf0000000;
/** Shorter names, such as `s` or `op`, turn up in any string by chance. */
const SHORTEST_HIDDEN = 3;
/** It holds no word, since a name that a text shows earns a refiner nothing. */
const HIDDEN = "...";
/** What the compiler's own code imports, with no symbol version or under a C library that has none. */
const RUNTIME = /^(?:__stack_chk_(?:fail|guard)|__tls_get_addr|__cxa_finalize|__gmon_start__|_ITM_\w+)$/;
const DATA_SYMBOLS: readonly number[] = [SYMBOL_TYPES.data, SYMBOL_TYPES.threadLocal];
const VARIABLE_TAGS: readonly number[] = [TAG.parameter, TAG.variable, TAG.member];
const SOURCE_FILE = /\.[ch]$/;
/** What clang makes of `__PRETTY_FUNCTION__`: a function's name, with the names of its types around it. */
const SIGNATURE = /^"\w[\w *(]*[ *](\w+)\(\w[\w *,.()[\]]*\)"$/;

export function projectNamesOf({ elf, debugFile, info }: OpenBinary): ProjectNames {
  const system = systemSymbols(elf);
  // musl has no symbol versions, and a shared library need not be linked against libm.
  const isStandard = (name: string): boolean => system.has(name) || RUNTIME.test(name) || headerOf(name) !== undefined;
  const foreign = elf.dynamicSymbols.filter((symbol) => symbol.undefined && symbol.name && !isStandard(symbol.name));
  const imports = new Map(
    foreign.map(({ name, type }, index) => [
      name,
      `${DATA_SYMBOLS.includes(type) ? "DAT" : "FUN"}_${(FIRST_IMPORT_ADDRESS + 8 * index).toString(16)}`,
    ]),
  );
  const entries = allEntries(info);
  const defined = [...debugFile.elf.symbols, ...elf.dynamicSymbols]
    .filter(({ type, section }) => section && (type === SYMBOL_TYPES.function || DATA_SYMBOLS.includes(type)))
    .map(({ name }) => name.replace(/[.@].*/, ""));
  // A function that was inlined everywhere has no symbol, but its name may still be in a message.
  const described = namesOf(entries.filter(definesFunction));
  return {
    symbols: new Set(
      [...defined, ...described, ...imports.keys()].filter(
        (name) => name.length >= SHORTEST_HIDDEN && !system.has(name),
      ),
    ),
    variables: new Set(namesOf(entries.filter((entry) => VARIABLE_TAGS.includes(entry.tag) && has(entry, AT.name)))),
    imports,
    standard: new Set(elf.dynamicSymbols.flatMap(({ name, section }) => (section || imports.has(name) ? [] : name))),
  };
}

/** Ghidra puts an underscore before a global's name where the code reads more bytes than it knows the global to have. */
function madeUpImport(name: string, { imports, standard }: ProjectNames): string | undefined {
  const isMarked = name.startsWith("_") && !standard.has(name);
  return imports.get(name) ?? (isMarked ? imports.get(name.slice(1))?.replace(/^FUN|^DAT/, "_DAT") : undefined);
}

/** A function's text with none of the project's names. `variables` are the names of its own variables. */
export function hideNames(original: string, project: ProjectNames, variables: readonly string[]): string {
  // Ghidra copies a string's first words, or an import's name, into a label: s_bad_header_00102004, PTR_gzopen_00104018.
  const unlabelled = original.replace(
    /\b(_?)(?:(PTR)_(?!(?:PTR_)*(?:DAT|FUN|LAB)_)|[su]_)[^\s"]*?_([0-9a-f]{8})\b/g,
    (_, wide, pointer, address) => `${wide}${pointer ? "PTR_" : ""}DAT_${address}`,
  );
  // A library calls its own exported functions through the PLT. Without the prefix, each has one name everywhere.
  const text = hideNamesInNumbers(unlabelled.replace(/\bthunk_(?=FUN_)/g, ""), project.symbols);
  const tokens = codeTokens(text);
  const isName = (word: string): boolean => SOURCE_FILE.test(word) || project.symbols.has(word);
  // Ghidra may take the data before a wide string for its first letters, as in L"wqueue_push".
  const endsInName = (word: string): boolean => range(word.length).some((at) => isName(word.slice(at)));
  const isSignature = (literal: string): boolean => isName(SIGNATURE.exec(literal)?.[1] ?? "");
  const isPlace = (literal: string): boolean => isName(literal.slice(1, -1)) || isSignature(literal);
  const asserted = assertedStrings(tokens, { isPlace, own: variables, all: project.variables });
  const hideString = (literal: string): string => {
    const firstLetter = literal.indexOf('"') + 1;
    const opensWideString = (at: number): boolean => firstLetter > 1 && at === firstLetter;
    return replaceWordsOfString(literal, (word, at) =>
      (opensWideString(at) ? endsInName : isName)(word) ? HIDDEN : word,
    );
  };
  const edits: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "string") {
      const isCode = asserted.has(token) || isSignature(token.text);
      edits.push({ ...token, text: isCode ? `"${HIDDEN}"` : hideString(token.text) });
    }
    const madeUp = isFreeName(tokens, at) && madeUpImport(token.text, project);
    if (madeUp) edits.push({ ...token, text: madeUp });
  }
  return replaceSpans(text, edits);
}
