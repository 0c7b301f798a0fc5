import fc from "fast-check";
import { expect, it } from "vitest";
import { castMask } from "../../src/c/casts.js";
import { renameIdentifiers, tokenize } from "../../src/c/tokens.js";

it("tells each kind of token apart", () => {
  const text = `#define A \\\n 1 /* x\n y */\nint a>>=0x1p-3f+L'\\''/*"*/"a\\"//"// z`;
  expect(tokenize(text).map(({ kind, text }) => [kind, text])).toEqual([
    ["directive", "#define A \\\n 1 /* x\n y */"],
    ["keyword", "int"],
    ["identifier", "a"],
    ["punctuation", ">>="],
    ["number", "0x1p-3f"],
    ["punctuation", "+"],
    ["character", "L'\\''"],
    ["comment", '/*"*/'],
    ["string", '"a\\"//"'],
    ["comment", "// z"],
  ]);
});

it("ends an unclosed literal with its line", () => {
  expect(tokenize("it's so\nint").map(({ text }) => text)).toEqual(["it", "'s so", "int"]);
});

it("leaves only white space between the tokens of any text", () => {
  const unit = fc.constantFrom(..."ab1.e+-/*\"'\\#\n\r <>=é😀");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: "max" }), (text) => {
      let at = 0;
      for (const token of tokenize(text)) {
        expect(text.slice(at, token.start).trim()).toBe("");
        expect(token.end).toBeGreaterThan(token.start);
        expect(text.slice(token.start, token.end)).toBe(token.text);
        at = token.end;
      }
      expect(text.slice(at).trim()).toBe("");
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("renames whole identifiers only", () => {
  expect(renameIdentifiers('if (f(s.f, ff)) "f"; /* f */', new Map([["f", "g"]]))).toBe('if (g(s.f, ff)) "f"; /* f */');
});

it.each([
  ["(uint)-a", "-a"],
  ["*(undefined (*) [16])(p + 1)", "*(p+1)"],
  ["(unsigned char *const)&x", "&x"],
  ["if (a) *p = (a * b) * f(c) - sizeof(int) * 2", "if(a)*p=(a*b)*f(c)-sizeof(int)*2"],
])("finds the casts in %s", (text, rest) => {
  const tokens = tokenize(text);
  const mask = castMask(tokens);
  expect(tokens.map((token, at) => (mask[at] ? "" : token.text)).join("")).toBe(rest);
});
