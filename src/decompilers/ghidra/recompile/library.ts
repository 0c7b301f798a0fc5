import { withoutSpaces } from "../../../base/text.js";
import { spell } from "../../../c/prototype.js";
import { codeTokens } from "../../../c/tokens.js";

/** Ghidra prints no `#include`, and a refiner may not add one. These are the common names of each header. */
const HEADERS: Record<string, string> = {
  "assert.h": "assert|static_assert|__assert_fail",
  "ctype.h": `is(alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)|to(lower|upper)
    |__ctype_(b|tolower|toupper)_loc|__int32_t`,
  "errno.h": "errno|__errno_location|E(DOM|RANGE|INVAL|NOMEM|OVERFLOW|ILSEQ)",
  "float.h": "(FLT|L?DBL)_((MIN|MAX)(_EXP)?|EPSILON|(MANT_)?DIG|RADIX)",
  "inttypes.h": "PRI[diuxX](8|16|32|64)",
  "limits.h": "(U?(INT|LONG|LLONG|SHRT)|[SU]?CHAR)_(MIN|MAX)|CHAR_BIT|(SSIZE|PATH)_MAX",
  "math.h": `(a?(sin|cos|tan)h?|atan2|sqrt|cbrt|pow|exp2?|log(2|10|1p)?|fabs|floor|ceil|trunc|(ll?)?(round|rint)|nearbyint
    |fmod|fmin|fmax|hypot|modf|frexp|ldexp|copysign)[fl]?|is(nan|inf|finite)|signbit|NAN|INFINITY|HUGE_VALF?
    |M_(PI(_[24])?|[12]_PI|E|SQRT(1_)?2|LN(2|10)|LOG(2|10)E)`,
  "stdalign.h": "align(as|of)",
  "stdarg.h": "va_(list|start|arg|end|copy)",
  "stdbool.h": "bool|true|false",
  "stddef.h": "size_t|ptrdiff_t|wchar_t|NULL|offsetof",
  "stdint.h": `u?int((_fast|_least)?(8|16|32|64)|ptr|max)_t|U?INT(8|16|32|64|PTR|MAX)_(MIN|MAX|C)
    |(SIZE|PTRDIFF)_MAX`,
  "stdio.h": `v?(f|s|sn)?printf|[fs]?scanf|f?(put|get)[cs]|(put|get)char|f(open|close|read|write|flush)|perror|FILE|EOF
    |std(in|out|err)|BUFSIZ|SEEK_(SET|CUR|END)`,
  "stdlib.h": `(m|c|re)alloc|alloca|free|l{0,2}abs|ato(i|l|ll|f)|strto(u?ll?|d|f)|qsort|bsearch|s?rand|exit|abort
    |EXIT_(SUCCESS|FAILURE)|RAND_MAX|l{0,2}div_t|__compar_fn_t`,
  "string.h": `mem(cpy|move|set|cmp|chr)|strn?(cpy|cat|cmp|casecmp|len|dup)|stpn?cpy
    |str(r?chr|str|c?spn|pbrk|tok(_r)?|sep|error|coll)`,
  "sys/types.h": "ssize_t|off_t|u_int(8|16|32|64)_t",
  "time.h": "time_t|clock_t|CLOCKS_PER_SEC|mktime|difftime|strftime|(local|gm)time(_r)?",
  "wchar.h": "wint_t|wcs(n?(cpy|cat|cmp|len)|r?chr|str|dup)",
  "wctype.h": "isw(alnum|alpha|digit|lower|punct|space|upper)|tow(lower|upper)",
};

const FORMS = Object.entries(HEADERS).map(([header, names]) => ({
  header,
  form: new RegExp(`^(?:${withoutSpaces(names)})$`),
}));

/** The standard header that declares a name. */
export function headerOf(name: string): string | undefined {
  return FORMS.find(({ form }) => form.test(name))?.header;
}

/** Types of two words. Either word alone may well be a name of the code's own. */
const TYPE_PHRASES = Object.entries({
  "time.h": /\bstruct (?:tm|timespec)\b/,
  "complex.h": /\b(?:(?:float|double) complex [\w*]|complex (?:float|double|long)\b)/,
});

/** The headers for such types, where the code uses one that neither it nor `given` includes or defines. */
export function headersOfTypes(code: string, given: string): string[] {
  if (!/\b(?:tm|timespec|complex)\b/.test(code)) return [];
  const all = `${given}\n${code}`;
  const spaced = spell(codeTokens(code));
  const bare = withoutSpaces(all);
  const isDefined = (type: string): boolean => bare.includes(`${type.replace(" ", "")}{`);
  return TYPE_PHRASES.flatMap(([header, phrase]) => {
    const type = phrase.exec(spaced)?.[0];
    return type && !includedHeaders(all).has(header) && !isDefined(type) ? header : [];
  });
}

/** Other names that these headers declare, and that a candidate may well give to something of its own. */
const ALSO_DECLARED =
  /^(?:r?index|l?div|random|remove|rename|rewind|select|system|getline|gamma|remainder|finite|[jy][01n]|ffs|bcopy|bzero|basename|time|clock|u_?(?:int|long|short))$/;

export const clashesWithHeaders = (name: string): boolean => ALSO_DECLARED.test(name) || headerOf(name) !== undefined;

/** The headers that a text includes, with stddef.h where one of them brings its names along. */
export function includedHeaders(text: string): Set<string> {
  const headers = new Set(Array.from(text.matchAll(/^[ \t]*#\s*include\s*<([^>\n]+)>/gm), (found) => found[1] ?? ""));
  if (["stdio.h", "stdlib.h", "string.h"].some((header) => headers.has(header))) headers.add("stddef.h");
  return headers;
}
