import type { Language } from "./program.js";

/**
 * Defaults that differ between releases and distributions of gcc, fixed at those of Debian's gcc 12. For C,
 * `-fpermissive` turns the errors that gcc 14 added back into warnings, and earlier releases ignore it.
 */
export function pinnedFlags(language: Language): string[] {
  const dialect =
    language === "c"
      ? ["-std=gnu17", "-fpermissive", "-fno-common", "-fno-asynchronous-unwind-tables"]
      : ["-std=c++17"];
  return [...dialect, "-O0", "-fPIC", "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-fno-diagnostics-show-caret"];
}

export const COMPILERS = { c: "gcc", cpp: "g++" } as const;
