import { expect, test } from "vitest";
import { namesDeclaredBy, piecesByName, reachablePieces } from "../../src/c/file-scope.js";
import { outline } from "../../src/c/outline.js";
import { tokenize } from "../../src/c/tokens.js";
import { typedefExpander } from "../../src/c/typedefs.js";

const piecesOf = (code) => outline(tokenize(code));

test.each([
  ["static const size_t a = 1, *b, c[N];", "a b c"],
  ["char *const name = other;", "name"],
  ["static size_t (*hash)(const char *key);", "hash"],
  ["int helper(int (*compare)(int a), int n);", "helper"],
  ["typedef struct node { int value; void (*visit)(void); } node_t;", "node_t"],
  ["enum colour { RED = BASE, GREEN };", "RED GREEN"],
  ["typedef enum { false, true } bool;", "false true bool"],
  ["#define MAX(a, b) ((a) > (b) ? (a) : (b))", "MAX"],
  ["int f(int x) { int y; }", "f"],
  ["print(result);", ""],
])("%s declares: %s", (code, names) => {
  expect(piecesOf(code).flatMap(namesDeclaredBy).join(" ")).toBe(names);
});

test("pieces are reached through functions and macros, but not through an ignored name", () => {
  const pieces = piecesOf(`int table[4]; int unused; int behind;
#define AT(i) table[i]
int stop(void) { return behind; }
int helper(void) { return AT(1) + helper(); }
int start(void) { return helper() + stop(); }`);
  const declaring = piecesByName(pieces, namesDeclaredBy);
  const reached = reachablePieces(declaring("start"), declaring, ["stop"]);
  expect([...reached].flatMap(namesDeclaredBy)).toEqual(["start", "helper", "AT", "table"]);
});

test("typedefs of simple types are spelled out, and others stay", () => {
  const expand = typedefExpander(
    "typedef unsigned long word; typedef word *words; typedef enum { A } letter; typedef struct { int x; } point;",
  );
  expect(expand("letter f(words w, struct word *s, point p)")).toBe(
    "int f(unsigned long * w, struct word *s, point p)",
  );
});
