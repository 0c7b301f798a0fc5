import { unique } from "../../base/collections.js";
import { withOptionalIncludes } from "../../c/includes.js";
import { erase } from "../../c/linkage.js";
import { declarationsOf } from "../../c/prototype.js";
import { replaceSpans, tokenize } from "../../c/tokens.js";
import type { OneUnitProgram, TwoUnitProgram } from "./program.js";

export const CANDIDATE_NAMESPACE = "memfloor_candidate";

/**
 * C++ passes classes and instantiates templates across a call, so candidate and test must share a unit. A namespace
 * keeps the candidate's helpers from the test, and its macros end with it.
 */
export function joinCpp({ headers = "", code, entry, test, calls, ...rest }: TwoUnitProgram): OneUnitProgram {
  const directives = tokenize(code).filter(({ kind }) => kind === "directive");
  const includes = directives.filter(({ text }) => /^#\s*include\b/.test(text));
  const usings = [...code.matchAll(/^using namespace std;/gm)].map(([text]) => text);
  const changed = directives.flatMap(({ text }) => /^#\s*(?:define|undef)\s+(\w+)/.exec(text)?.[1] ?? []);
  const macros = unique(changed);
  const qualified = `${CANDIDATE_NAMESPACE}::${entry}`;
  const caller = replaceSpans(test, erase(declarationsOf(test, calls)));
  const lines = [
    ...includes.map(({ text }) => withOptionalIncludes(text)),
    ...usings,
    ...macros.map((name) => `#pragma push_macro("${name}")`),
    `namespace ${CANDIDATE_NAMESPACE} {`,
    replaceSpans(code, erase(includes)),
    "\n}",
    ...macros.map((name) => `#pragma pop_macro("${name}")`),
    // The function keeps its own name, which may also be that of something in the library, such as `count`.
    entry === calls && !headers.includes(`${calls}(`) ? `using ${qualified};` : `#define ${calls} ${qualified}`,
    "#undef NDEBUG",
    "#include <assert.h>",
    "#include <stdlib.h>",
    'extern "C" void memfloor_finish(int);',
    caller.replace(/\b(?:std::)?exit(?=\s*\()/g, "memfloor_finish"),
  ];
  return { ...rest, headers, code: lines.join("\n") };
}
