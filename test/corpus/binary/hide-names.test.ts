import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, it } from "vitest";
import { openBinary } from "../../../src/binary/open.js";
import { hideNames, projectNamesOf } from "../../../src/corpus/binary/hide-names.js";
import { scratch } from "../../memfloor.js";
import { write } from "../study.js";
import { withoutCompilers } from "./project.js";

const PROJECT = {
  symbols: new Set(["pop_all", "stack_overflowed", "is_null", "tostring"]),
  variables: new Set(["head", "depth", "slot", "r", "file"]),
  imports: new Map([
    ["debug_level", "DAT_f0000000"],
    ["__untyped", "FUN_f0000008"],
  ]),
  standard: new Set(),
};
const hidden = (text) => hideNames(text, PROJECT, ["head", "depth", "r"]);
const numberOf = (text) => `0x${Buffer.from(text).reverse().toString("hex").replace(/^0/, "")}`;

it.each([
  ["x = _debug_level + debug_level + ___untyped;", "x = _DAT_f0000000 + DAT_f0000000 + _DAT_f0000008;"],
  [
    String.raw`f("\x1b[1;31mpop_all\x1b[Kpop_all %c[0mpop_all \001pop_all %1$spop_all 5% pop_all");`,
    String.raw`f("\x1b[1;31m...\x1b[K... %c[0m... \001... %1$s... 5% ...");`,
  ],
  ['fail("slot", "stack.c", 7);', 'fail("...", "...", 7);'],
  ['p = "IS_READY (MAIN)"; warn("pop_all", p);', 'p = "..."; warn("...", p);'],
  ['(*p)("%s: failed: depth\\n", "a.c");', '(*p)("...", "...");'],
  ['die("head"); die("!slot"); die("slot[0]"); die("slot>=0");', 'die("..."); die("..."); die("..."); die("...");'],
  ['puts("Assertion slot failed"); puts("a.c:7: slot");', 'puts("..."); puts("...");'],
  ['p = "pop_all"; if (x) p = "local"; f(q, p);', 'p = "..."; if (x) p = "local"; f(q, p);'],
  ['log("a.c", 7, "out of memory");', 'log("...", 7, "out of memory");'],
])("%s loses the project's names", (text, expected) => {
  expect(hidden(text)).toBe(expected);
});

it("a name that is copied in numbers is hidden, and the text around it is kept", () => {
  const stores = (...pieces) => pieces.map((piece) => `*p++ = ${numberOf(piece)};`).join(" ");
  expect(hidden(stores("pop_all\n"))).toBe(stores(".......\n"));
  expect(hidden(stores("in stack", "_ove", "rflo", "wed: bad"))).toBe(stores("in .....", "....", "....", "...: bad"));
});

it.each([
  'fopen(p, "r"); puts("bad depth"); puts("3 more file(s) to go"); puts("/etc/head"); puts("[main] pop_allowed");',
  `*p = ${numberOf("null")}; q = ${numberOf("[string ")} + 0x67452301;`,
])("%s names nothing, and is kept", (text) => {
  expect(hidden(text)).toBe(text);
});

describe.skipIf(withoutCompilers())("a binary's own names", () => {
  it("are its thread-local globals too, and every import that is not the C library's, however it is spelled", () => {
    const folder = scratch();
    const source = `#include <ctype.h>
      __thread int last_error; int __core_add(int), _XSend(int), __libc_current_sigrtmin(void);
      int f(int c) { return __core_add(c) + _XSend(last_error) + isalpha(c) + __libc_current_sigrtmin(); }`;
    execaSync("gcc", ["-g", "-shared", "-fPIC", write(folder, "a.c", source), "-o", join(folder, "a.so")]);
    const { symbols, imports } = projectNamesOf(openBinary(join(folder, "a.so")));
    expect([...imports.keys()].sort()).toEqual(["_XSend", "__core_add"]);
    expect(symbols).toContain("last_error");
  });
});
