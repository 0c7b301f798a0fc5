/**
 * C for the names that Ghidra prints and nothing declares. Sizes are in bytes. The names that begin with `mf_` are
 * those that the rewriting steps put into a text.
 */
import { range } from "../../../base/collections.js";

const MAX_SIZE = 16;
const WIDE = "unsigned __int128";

/** The narrowest C integer that holds `size` bytes. */
export function integerType(size: number, signed: boolean): string {
  const base = size <= 1 ? "char" : size <= 2 ? "short" : size <= 4 ? "int" : size <= 8 ? "long" : "__int128";
  return `${signed ? "signed" : "unsigned"} ${base}`;
}

export const isOddSize = (size: number): boolean => size < MAX_SIZE && (size & (size - 1)) !== 0;

/** The size and sign of an integer type that Ghidra names by its size, such as `int3` or `undefined4`. */
export function sizedType(name: string): { size: number; signed: boolean } | undefined {
  const [, base, digits] = /^(?:mf_)?(undefined|u?int|unk(?:byte|u?int))([1-9]|1[0-6])$/.exec(name) ?? [];
  return base ? { size: Number(digits), signed: base === "int" || base === "unkint" } : undefined;
}

const TYPES = new Map(
  Object.entries({
    undefined: "unsigned char",
    byte: "unsigned char",
    uchar: "unsigned char",
    sbyte: "signed char",
    ushort: "unsigned short",
    word: "unsigned short",
    uint: "unsigned int",
    dword: "unsigned int",
    ulong: "unsigned long",
    qword: "unsigned long",
    BYTE: "unsigned char",
    WORD: "unsigned short",
    DWORD: "unsigned int",
    QWORD: "unsigned long",
    longlong: "long long",
    ulonglong: "unsigned long long",
    float10: "long double",
    pointer: "void *",
  }),
);

/** The low `size` bytes of any scalar. Ghidra hands a float to CONCAT or SUB with no cast, and means its bits. */
const BITS = `#define mf_bits(size, x) ({ __auto_type mf_x = (0, (x)); \\
  _Generic(mf_x, float: mf_real_bits, double: mf_real_bits, default: mf_whole_bits)(size, mf_x); })
static ${WIDE} mf_whole_bits(int size, ${WIDE} x) { return x << (128 - 8 * size) >> (128 - 8 * size); }
static ${WIDE} mf_real_bits(int size, double x) {
  return size == 4 ? (union { float f; unsigned u; }){x}.u : (union { double d; unsigned long u; }){x}.u;
}`;

const rounding = (name: string, builtin: string): string =>
  `#define ${name}(x) ({ __auto_type mf_x = (x); (__typeof__(mf_x))__builtin_${builtin}(mf_x); })`;

const inC = (line: string): string => `#ifndef __cplusplus\n${line}\n#endif`;

const FIXED: Record<string, (name: string) => string> = {
  code: (name) => `typedef long ${name}();`,
  SQRT: (name) => rounding(name, "sqrt"),
  CEIL: (name) => rounding(name, "ceil"),
  FLOOR: (name) => rounding(name, "floor"),
  ROUND: (name) => rounding(name, "rint"),
  ABS: (name) => `#define ${name}(x) ({ __auto_type mf_x = (x); mf_x <= 0 ? 0 - mf_x : mf_x; })`,
  POPCOUNT: (name) =>
    `#define ${name}(x) ({ __auto_type mf_n = (x); __builtin_popcountl(mf_bits(sizeof mf_n, mf_n)); })`,
  LZCOUNT: (name) =>
    `#define ${name}(x) ({ __auto_type mf_n = (x); \\
  8 * sizeof mf_n - (mf_n ? 64 - __builtin_clzl(mf_bits(sizeof mf_n, mf_n)) : 0); })`,
  LOCK: (name) => `#define ${name}()`,
  UNLOCK: (name) => `#define ${name}()`,
  builtin_memcpy: (name) => `#define ${name} __builtin_memcpy`,
  builtin_strncpy: (name) => `#define ${name} __builtin_memcpy`,
  invalidInstructionException: (name) => `#define ${name}() (__builtin_trap(), 0)`,
  __stack_chk_fail: () => "void __stack_chk_fail();",
  // C23's words, which C17 lacks.
  nullptr: (name) => inC(`#define ${name} ((void *)0)`),
  constexpr: (name) => inC(`#define ${name} const`),
  // glibc declares these only after `#define _GNU_SOURCE`, which comes too late in code that follows a task's headers.
  strcasestr: (name) => inC(`char *${name}(const char *, const char *);`),
  strchrnul: (name) => inC(`char *${name}(const char *, int);`),
  memmem: (name) => inC(`void *${name}(const void *, unsigned long, const void *, unsigned long);`),
  memrchr: (name) => inC(`void *${name}(const void *, int, unsigned long);`),
  bits: () => BITS,
  copy_bits: () => `#define mf_copy_bits(type, x) ((union { ${WIDE} from; type to; }){mf_bits(sizeof(type), x)}.to)`,
  isnan: (name) => `#define ${name} __builtin_isnan`,
  thread_block: (name) => `static long ${name}[8];`,
  vector: (name) => `typedef unsigned char ${name} __attribute__((vector_size(16)));`,
};

/**
 * Defines a cell such as `mf_u3`, `mf_s4` or `mf_f8`: a struct whose member `v` reads that many bytes at any address.
 */
function cell(name: string): string | undefined {
  const [, kind, digits] = /^mf_([usf])([1-9]|1[0-6])$/.exec(name) ?? [];
  if (!kind) return undefined;
  const size = Number(digits);
  const type = kind === "f" ? (size === 4 ? "float" : "double") : integerType(size, kind === "s");
  const width = isOddSize(size) ? ` : ${8 * size}` : "";
  return `typedef struct __attribute__((packed, may_alias)) { ${type} v${width}; } ${name};`;
}

/** The ways to read digits as two sizes: `168` is 16 and 8, and `112` is 1 and 12 or 11 and 2. */
function sizePairs(digits: string): [number, number][] {
  return range(digits.length)
    .map((cut): [number, number] => [Number(digits.slice(0, cut)), Number(digits.slice(cut))])
    .filter(([x, y]) => x > 0 && y > 0 && x <= MAX_SIZE && y <= MAX_SIZE && `${x}${y}` === digits);
}

const extended = (size: number, value: string): string =>
  `((__int128)(mf_bits(${size}, ${value}) << ${128 - 8 * size}) >> ${128 - 8 * size})`;

function concatenation(pairs: [number, number][]): string | undefined {
  const [first, second = first] = pairs.filter(([x, y]) => x + y <= MAX_SIZE);
  if (!first || !second) return undefined;
  // CONCAT112 is 1 byte above 12, or 11 above 2. The lower operand's own size tells which.
  const choose = (side: 0 | 1): string => `(sizeof mf_b > 8 ? ${first[side]} : ${second[side]})`;
  return `(a, b) ({ __auto_type mf_b = (0, (b)); \\
  (${integerType(first[0] + first[1], false)})(mf_bits(${choose(0)}, a) << 8 * ${choose(1)} | mf_bits(${choose(1)}, mf_b)); })`;
}

/** The parameters and body of a macro such as CONCAT44. */
function sizedOperation(operation: string, digits: string): string | undefined {
  const pairs = sizePairs(digits);
  if (operation === "CONCAT") return concatenation(pairs);
  if (/CARRY|BORROW/.test(operation)) {
    const type = integerType(Number(digits), operation !== "CARRY");
    const builtin = `__builtin_${operation === "SBORROW" ? "sub" : "add"}_overflow_p`;
    return `(a, b) ${builtin}((${type})(a), (${type})(b), (${type})0)`;
  }
  const pair = pairs.find(([x, y]) => (operation === "SUB" ? x > y : x < y));
  if (!pair) return undefined;
  const [x, y] = pair;
  if (operation === "ZEXT") return `(a) ((${integerType(y, false)})mf_bits(${x}, a))`;
  if (operation === "SEXT") return `(a) ((${integerType(y, true)})${extended(x, "a")})`;
  // The upper half of a signed product is signed.
  const type = `__typeof__(_Generic(mf_a, __int128: (${integerType(y, true)})0, default: (${integerType(y, false)})0))`;
  return `(a, n) ({ __auto_type mf_a = (0, (a)); (${type})mf_bits(${y}, mf_bits(${x}, mf_a) >> 8 * (n)); })`;
}

/** The definition of one of these names. Any of Ghidra's may also be asked for with `mf_` before it. */
export function definitionOf(name: string): string | undefined {
  const bare = name.replace(/^mf_/, "");
  const sized = sizedType(name);
  const type = sized ? integerType(sized.size, sized.signed) : TYPES.get(bare);
  if (type) return `typedef ${type} ${name};`;
  const isOurs = /^(?:bits|copy_bits|isnan|thread_block|vector)$/.test(bare);
  if (Object.hasOwn(FIXED, bare) && (!isOurs || bare !== name)) return FIXED[bare]?.(name);
  const [, operation, digits = ""] = /^(CONCAT|SUB|[ZS]EXT|S?CARRY|SBORROW)(\d{1,4})$/.exec(bare) ?? [];
  const macro = operation && sizedOperation(operation, digits);
  return macro ? `#define ${name}${macro}` : cell(name);
}
