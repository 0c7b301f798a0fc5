/** The SSE instructions that Ghidra prints as calls on 16-byte values, and gcc emits when it vectorises a loop. */

const LANES: Record<string, string> = { b: "char", w: "short", d: "int", q: "long" };

/** `r` is the result, `a` and `b` the operands, `c` an immediate, `i` the lane and `n` the number of lanes. */
type Lanewise = [from: string, to: string, lane: string];

function saturated(value: string, type: string): string {
  const bits = type.endsWith("char") ? 8 : 16;
  const [low, high] = type.startsWith("unsigned") ? [0, 2 ** bits - 1] : [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1];
  return `${value} < ${low} ? ${low} : ${value} > ${high} ? ${high} : ${value}`;
}

const same = (type: string, lane: string): Lanewise => [type, type, lane];
const integer = (sign: string, width: string): string => `${sign === "u" ? "unsigned" : "signed"} ${LANES[width]}`;
const real = (width: string): string => (width === "s" ? "float" : "double");
const shuffled = "b[(i & 4) + (c >> 2 * (i & 3) & 3)]";

const FORMS: [RegExp, (first: string, second: string, third: string) => Lanewise][] = [
  [/^divp([sd])$/, (width) => same(real(width), "a[i] / b[i]")],
  [/^sqrtp([sd])$/, (width) => same(real(width), "__builtin_sqrt(b[i])")],
  [/^(min|max)p([sd])$/, (end, width) => same(real(width), `a[i] ${end === "min" ? "<" : ">"} b[i] ? a[i] : b[i]`)],
  [/^pmulh(u?)w$/, (sign) => same(integer(sign, "w"), "(long)a[i] * b[i] >> 16")],
  [/^pmaddwd$/, () => ["short", "int", "a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1]"]],
  [/^pshuf([lh])w$/, (half) => same("short", `i ${half === "l" ? "<" : ">="} 4 ? ${shuffled} : b[i]`)],
  [/^psra([wd])$/, (width) => same(integer("s", width), "(long)a[i] >> (count > 63 ? 63 : count)")],
  [
    /^ps([lr])l([wdq])$/,
    (side, width) =>
      same(integer("u", width), `count > 63 ? 0 : (unsigned long)a[i] ${side === "l" ? "<<" : ">>"} count`),
  ],
  [
    /^p(add|sub)(u?)s([bw])$/,
    (operation, sign, width) =>
      same(integer(sign, width), saturated(`(a[i] ${operation === "add" ? "+" : "-"} b[i])`, integer(sign, width))),
  ],
  [
    /^pack([su])s([wd])([bw])$/,
    (sign, from, to) => [
      integer("s", from),
      integer(sign, to),
      saturated("(i < n / 2 ? a[i] : b[i - n / 2])", integer(sign, to)),
    ],
  ],
];

export function instructionDefinition(name: string): string | undefined {
  for (const [form, describe] of FORMS) {
    const [found, first = "", second = "", third = ""] = form.exec(name.replace(/^mf_/, "")) ?? [];
    if (!found) continue;
    const [from, to, lane] = describe(first, second, third);
    const immediate = found.startsWith("pshuf") ? ", int c" : "";
    return `static unsigned __int128 ${name}(unsigned __int128 x, unsigned __int128 y${immediate}) {
  ${from} a[16 / sizeof(${from})], b[16 / sizeof(${from})];
  ${to} r[16 / sizeof(${to})];
  unsigned long count = y;
  __builtin_memcpy(a, &x, 16);
  __builtin_memcpy(b, &y, 16);
  for (int i = 0, n = 16 / sizeof *r; i < n; i++) r[i] = ${lane};
  __builtin_memcpy(&x, r, 16);
  return x;
}`;
  }
  return undefined;
}
