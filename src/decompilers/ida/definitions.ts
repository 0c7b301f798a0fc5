/** C for the types and macros that Hex-Rays prints and nothing declares. */

/** Words that are replaced wherever they stand. They cannot be typedefs, because of `unsigned __int8`. */
const WORDS = new Map(
  Object.entries({
    __int8: "char",
    __int16: "short",
    __int32: "int",
    __int64: "long long",
    _BYTE: "unsigned char",
    _WORD: "unsigned short",
    _DWORD: "unsigned int",
    _QWORD: "unsigned long long",
    _OWORD: "unsigned __int128",
    _TBYTE: "long double",
    _BOOL1: "char",
    _BOOL2: "short",
    _BOOL4: "int",
    _BOOL8: "long long",
    _UNKNOWN: "char",
    gcc_va_list: "__builtin_va_list",
    // Hex-Rays prints the same for an aligned and an unaligned move, and our arrays may lie elsewhere than the binary's.
    __m128: "__m128_u",
    __m128i: "__m128i_u",
    __m128d: "__m128d_u",
    _mm_load_si128: "_mm_loadu_si128",
    _mm_store_si128: "_mm_storeu_si128",
    qmemcpy: "memmove",
    fsqrt: "sqrtf",
    BUG: "__builtin_trap",
    __debugbreak: "__builtin_trap",
    __halt: "__builtin_trap",
    __popcnt: "__builtin_popcount",
    _mm_popcnt_u32: "__builtin_popcount",
    _mm_popcnt_u64: "__builtin_popcountll",
    _byteswap_ushort: "__builtin_bswap16",
    _byteswap_ulong: "__builtin_bswap32",
    _byteswap_uint64: "__builtin_bswap64",
  }),
);

const ANNOTATION =
  /^__(?:fastcall|cdecl|stdcall|thiscall|usercall|userpurge|noreturn|pure|hidden|ptr32|ptr64|unaligned)$/;
/** IDA drops one underscore from the names of some imports. */
const SHORTENED = /^_(?:ctype_\w+_loc|errno_location|assert_fail|stack_chk_fail|[a-z]+_chk|isoc99_\w+)$/;

/** What a word of Hex-Rays' is in C, if it is another word. */
export function replacementOf(word: string): string | undefined {
  if (ANNOTATION.test(word)) return "";
  return SHORTENED.test(word) ? `_${word}` : WORDS.get(word);
}

/** Types of the C library, with their headers. Hex-Rays prints those that are tags without `struct`. */
export const LIBRARY_TYPES = new Map(
  Object.entries({
    _IO_FILE: "stdio.h",
    tm: "time.h",
    timespec: "time.h",
    timeval: "sys/time.h",
    stat: "sys/stat.h",
    dirent: "dirent.h",
    sigaction: "signal.h",
    sigset_t: "signal.h",
    regex_t: "regex.h",
    regmatch_t: "regex.h",
  }),
);

const BY_SIZE: Record<string, string> = { 1: "char", 2: "short", 4: "int", 8: "long long", 16: "__int128" };
const SIZES: Record<string, number> = { BYTE: 1, WORD: 2, DWORD: 4 };

/** The type of the part that a macro such as `LOBYTE`, `SHIDWORD` or `BYTE2` names, and its index in the whole. */
export function partOf(name: string): { type: string; index: string } | undefined {
  const [, signed, end, unit = "", digits] = /^(S?)(LO|HI)?(BYTE|D?WORD)(\d{1,2})?$/.exec(name) ?? [];
  const size = SIZES[unit];
  if (!size || Boolean(end) === Boolean(digits)) return undefined;
  const index = digits ?? (end === "LO" ? "0" : `sizeof(x) / ${size} - 1`);
  return { type: `${signed ? "signed" : "unsigned"} ${BY_SIZE[size]}`, index };
}

/** The bits of a value as another type, cut or filled up with zeros. */
const BITS_AS = `#define mf_bits_as(type, x) ({ __typeof__(((void)0, (x))) mf_from = (x); type mf_to; \\
  __builtin_memset(&mf_to, 0, sizeof mf_to); \\
  __builtin_memcpy(&mf_to, &mf_from, sizeof mf_from < sizeof mf_to ? sizeof mf_from : sizeof mf_to); mf_to; })`;

const LANES = [8, 16, 32, 64].flatMap((bits) => {
  const [type, count] = [BY_SIZE[bits / 8], 128 / bits];
  const names = (sign: string): string => `m128i_${sign}${bits}[${count}], m128_${sign}${bits}[${count}]`;
  return [`signed ${type} ${names("i")};`, `unsigned ${type} ${names("u")};`];
});

const overflows = (operation: string, sign: string): string =>
  `(a, b) (sizeof((a) + (b)) > 4 ? __builtin_${operation}_overflow_p((${sign} long)(a), (${sign} long)(b), (${sign} long)0) \\
  : __builtin_${operation}_overflow_p((${sign} int)(a), (${sign} int)(b), (${sign} int)0))`;

/** The parameters and body of each macro. */
const MACROS: Record<string, string> = {
  // The stack canary, which only has to be the same each time that it is read.
  __readfsqword: "(offset) 0ULL",
  __readgsdword: "(offset) 0U",
  // A jump to code that the text does not hold, so a test that reaches it fails.
  JUMPOUT: "(...) __builtin_trap()",
  // The parity flag after a comparison. Floats set it when either is NaN.
  __SETP__: `(a, b) ((__typeof__((a) - (b)))0.5 ? __builtin_isunordered((double)(a), (double)(b)) \\
  : !__builtin_parity((unsigned char)((a) - (b))))`,
  __OFADD__: overflows("add", "signed"),
  __OFSUB__: overflows("sub", "signed"),
  __CFADD__: overflows("add", "unsigned"),
  __CFSUB__: overflows("sub", "unsigned"),
  // The last bit that a shift moves out, and the sign.
  __CFSHL__: "(x, n) ((int)((x) >> (8 * sizeof(x) - (n))) & 1)",
  __CFSHR__: "(x, n) ((int)((x) >> ((n) - 1)) & 1)",
  __SETS__: "(x) ((int)((x) >> (8 * sizeof(x) - 1)) & 1)",
  is_mul_ok: "(a, b) !__builtin_mul_overflow_p(a, b, (__typeof__((a) * (b)))0)",
  saturated_mul: "(a, b) ({ __typeof__((a) * (b)) mf_n; __builtin_mul_overflow(a, b, &mf_n) ? -1 : mf_n; })",
  _BitScanForward: "(index, x) ((x) && (*(index) = __builtin_ctz(x), 1))",
  _BitScanForward64: "(index, x) ((x) && (*(index) = __builtin_ctzll(x), 1))",
  _BitScanReverse: "(index, x) ((x) && (*(index) = 31 - __builtin_clz(x), 1))",
  _BitScanReverse64: "(index, x) ((x) && (*(index) = 63 - __builtin_clzll(x), 1))",
  _bittest: "(word, bit) ((*(word) >> ((bit) & 31)) & 1)",
  _bittest64: "(word, bit) ((*(word) >> ((bit) & 63)) & 1)",
  memset32: "(to, x, count) ({ for (long mf_at = 0; mf_at < (count); mf_at++) ((int *)(to))[mf_at] = (x); })",
  memset64: "(to, x, count) ({ for (long mf_at = 0; mf_at < (count); mf_at++) ((long *)(to))[mf_at] = (x); })",
  // Hex-Rays passes these a pointer to doubles, and for loadh no register to keep.
  _mm_loadh_ps: "(from) ((__m128)_mm_loadh_pd(_mm_setzero_pd(), (const double *)(from)))",
  _mm_storeh_ps: "(to, x) _mm_storeh_pd((double *)(to), (__m128d)(x))",
  _mm_storel_ps: "(to, x) _mm_storel_pd((double *)(to), (__m128d)(x))",
};

function macroOf(name: string): string | undefined {
  if (Object.hasOwn(MACROS, name)) return MACROS[name];
  const part = partOf(name.replace(/^mf_set_/, ""));
  if (part && name.startsWith("mf_set_")) return `(x) (((${part.type} *)&(x))[${part.index}])`;
  if (part) return `(x) ({ __typeof__(x) mf_whole = (x); ((${part.type} *)&mf_whole)[${part.index}]; })`;

  const coerced = /^COERCE_(FLOAT|DOUBLE|(?:UNSIGNED_)?_*INT(?:64)?)$/.exec(name)?.[1];
  if (coerced)
    return `(x) mf_bits_as(${coerced
      .toLowerCase()
      .replace(/_*int64/, " long")
      .replace("_", " ")}, x)`;

  const [, operation, digits] = /^(__RO[LR]|__S?PAIR|abs)(\d+)(?:__)?$/.exec(name) ?? [];
  const size = operation?.startsWith("__RO") ? Number(digits) : Number(digits) / 8;
  const [type, bits] = [BY_SIZE[size], 8 * size];
  if (!operation || !type) return undefined;
  if (operation === "abs") return `(x) ({ signed ${type} mf_n = (x); (unsigned ${type})(mf_n < 0 ? -mf_n : mf_n); })`;
  if (operation.endsWith("PAIR")) {
    const whole = `(unsigned ${type})(high) << ${bits / 2} | (unsigned ${BY_SIZE[size / 2]})(low)`;
    return `(high, low) ((${operation === "__PAIR" ? "unsigned" : "signed"} ${type})(${whole}))`;
  }
  return `(x, n) ({ unsigned ${type} mf_n = (x); int mf_by = ${operation === "__ROR" ? "-" : ""}(n) & ${bits - 1}; \\
  (unsigned ${type})(mf_n << mf_by | mf_n >> (-mf_by & ${bits - 1})); })`;
}

/** The lines that declare a name. Those that begin with `mf_` are put into a text by to-c.ts. */
export function definitionsOf(name: string): string[] {
  if (name === "mf_bits_as") return [BITS_AS];
  if (name === "BOOL") return ["typedef int BOOL;"];
  if (name === "mf_lanes") {
    const floats = "float m128_f32[4]; double m128d_f64[2];";
    return [`typedef union __attribute__((packed, may_alias)) { ${LANES.join(" ")} ${floats} } mf_lanes;`];
  }
  const macro = macroOf(name);
  return [
    ...(/^(?:_mm_|__m128)/.test(name) ? ["#include <emmintrin.h>"] : []),
    ...(macro?.includes("mf_bits_as") ? [BITS_AS] : []),
    ...(macro ? [`#define ${name}${macro}`] : []),
  ];
}
