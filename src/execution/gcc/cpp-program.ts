import { unique } from "../../base/collections.js";
import { replaceSpans, tokenize } from "../../c/tokens.js";
import type { OneUnitProgram, TwoUnitProgram } from "./program.js";

/**
 * C++ passes classes and instantiates templates across a call, so candidate and test must share a unit. A namespace
 * keeps the candidate's helpers from the test, and its macros end with it.
 */
export function joinCpp({ headers = "", code, entry, test, calls, ...rest }: TwoUnitProgram): OneUnitProgram {
  const directives = tokenize(code).filter(({ kind }) => kind === "directive");
  const includes = directives.filter(({ text }) => /^#\s*include\b/.test(text));
  const usings = [...code.matchAll(/^using namespace std;/gm)].map(([text]) => text);
  const changed = directives.flatMap(({ text }) => /^#\s*(?:define|undef)\s+(\w+)/.exec(text)?.[1] ?? []);
  const macros = unique([...changed, entry]);
  const lines = [
    ...includes.map(({ text }) => text),
    ...usings,
    ...macros.map((name) => `#pragma push_macro("${name}")`),
    "namespace memfloor_candidate {",
    entry === calls ? "" : `#define ${entry} ${calls}`,
    replaceSpans(
      code,
      includes.map((include) => ({ ...include, text: "" })),
    ),
    "\n}",
    ...macros.map((name) => `#pragma pop_macro("${name}")`),
    `using memfloor_candidate::${calls};`,
    "#undef NDEBUG",
    "#include <assert.h>",
    "#include <stdlib.h>",
    'extern "C" void memfloor_finish(int);',
    test.replace(/\b(?:std::)?exit(?=\s*\()/g, "memfloor_finish"),
  ];
  return { ...rest, headers, code: lines.join("\n") };
}
