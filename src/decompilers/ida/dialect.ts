import { wordsIn } from "../../base/text.js";
import type { Dialect } from "../dialect.js";
import { headerOf } from "../ghidra/recompile/library.js";
import { NEUTRAL_TARGET, namedBy } from "../name-forms.js";
import { supplies, withHexRaysSupport } from "./to-c.js";

/** An address, which an option can make start with its segment: `401200`, `10_1234`, `dseg_1234`. */
const PLACE = "(?:[0-9A-Za-z]+_)?[0-9A-F]+";
const DATA_PREFIXES =
  "byte3?|[dq]?word|[xyz]mmword|tbyte|packreal|flt|dbl|off|seg|asc|stru|custdata|algn|unk|jpt|funcs|loc|locret";
/** A string's name is `a` and its words, each with a capital: `aHelloWorld`. */
const STRING = /^a([A-Z]\w*|\d+[A-Za-z]\w*)$/;

const { madeUpKind, prefixOf } = namedBy({
  variable: ["[av]\\d+[a-z]?", "vars[0-9A-F]+", "retaddr|savedregs", "_[A-Z]{2,3}\\d{0,2}(?<=X|SI|DI|SP|BP|F|\\d)"],
  function: [`(?:j_)*sub_${PLACE}`, "(?:j_)*nullsub", "unknown_libname", NEUTRAL_TARGET],
  label: ["LABEL_\\d+", "def_[0-9A-F]+"],
  data: [`(?:${DATA_PREFIXES})_${PLACE}`, STRING.source.slice(1, -1)],
  field: ["field_[0-9A-F]+", "gap_?[0-9A-F]+", "anonymous"],
});

const TYPES =
  "_(?:BYTE|[DQO]?WORD|TBYTE|BOOL[1248]|UNKNOWN)|__int(?:8|16|32|64)|__m(?:64|128|256|512)[id]?|gcc_va_list";
const CONVENTIONS = "__(?:fastcall|cdecl|stdcall|usercall|userpurge|golang|noreturn|spoils|ptr32|ptr64)";
const MACROS =
  "S?(?:LO|HI)(?:BYTE|D?WORD)|S?(?:BYTE|D?WORD)\\d+|__[A-Z]+\\d*__|COERCE_\\w+|MEMORY|JUMPOUT|__read[fg]s[dq]word";
const BUILT_IN = new RegExp(`^(?:${TYPES}|${CONVENTIONS}|${MACROS})$`);

const LIBRARY_GLOBALS = /^(?:opt(?:arg|ind|err|opt)|environ|program_invocation_\w+|timezone|tzname|daylight|nullptr)$/;

/** The pseudo-code of IDA's Hex-Rays decompiler. */
export const ida: Dialect = {
  label: "IDA",
  madeUpKind,
  prefixOf: (name) => (STRING.test(name) && madeUpKind(name) === "data" ? "string" : prefixOf(name)),
  textInName: (name) => (madeUpKind(name) === "data" ? STRING.exec(name)?.[1] : undefined),
  isBuiltIn: (name) => BUILT_IN.test(name),
  layout: /\b(?:if|while|for|switch) \( |; \/\/ \[[re]?sp[+-]|\n {2}[^ ]/,
  // The register of a `__usercall` argument or result, as in `int a1@<eax>`.
  respellings: [[/@<[^>\n]{1,40}>/y, () => ""]],
  // Such as `// 401200: using guessed type __int64 sub_401200(void);`.
  dropsComment: (comment) => wordsIn(comment).some((word) => madeUpKind(word)),
  // IDA names a global after a library parameter that it is passed as: `buf`, `stream`, `pid`.
  mayNameGlobal: (name) => /^[a-z]/.test(name) && !/_t$/.test(name) && !headerOf(name) && !LIBRARY_GLOBALS.test(name),
  supplies,
  toC: withHexRaysSupport,
};
