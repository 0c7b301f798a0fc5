/** A line that includes a file which only the code's author may have, such as `"sum.h"` or Hex-Rays' `<defs.h>`. */
const OWN_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*("[^"\n]+"|<defs\.h>)/gm;

export const includesOwnFile = (code: string): boolean => code.search(OWN_INCLUDE) >= 0;

/** The code with such files passed over where they do not exist. */
export const withOptionalIncludes = (code: string): string =>
  code.replace(OWN_INCLUDE, "#if __has_include($1)\n$&\n#endif\n");
