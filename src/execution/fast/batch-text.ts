import { unique } from "../../base/collections.js";
import type { PlainCode } from "../../c/plain-code.js";
import { spell } from "../../c/prototype.js";
import { addedIncludes, type BatchFindings, type BatchMember } from "./batches.js";

export type CMember = BatchMember & { plain: PlainCode };

/** `-fmerge-constants` gives each literal a symbol, by which module.ts cuts it out from among its neighbours. */
export const BATCH_FLAGS = [
  ...["-ffunction-sections", "-fdata-sections", "-fmerge-constants", "-fno-ipa-icf"],
  ...["-ftrack-macro-expansion=0", "-fno-canonical-system-headers", "-Wnested-externs", "-Wuninitialized"],
];

/** What the file-scope names of a batch's unit start with. All prefixes have one length. */
export const prefixOf = (index: number): string => `memfloor${String(index).padStart(4, "0")}_`;
export const PREFIX = /^memfloor\d{4}_/;

/**
 * A batch renames each unit's names, which would hide a clash with a header, a macro or a built-in. So after the last
 * unit, this declares each original name again, in a way that is an error only if there is such a clash.
 */
function clashProbe({ declared }: PlainCode): string {
  const probes = declared.map(({ name, kind, head }) =>
    kind === "typedef" ? `${spell(head)};` : `typedef struct memfloor ${name};`,
  );
  const guards = declared.map(({ name }) => `#if defined ${name} || __has_builtin(${name})\n#error\n#endif`);
  return unique([...guards, ...probes]).join("\n");
}

/**
 * After a syntax error, gcc's parser can skip into the next unit and report false errors there. This line goes before
 * each unit. gcc warns about it only if its parser has recovered by then.
 */
const SENTINEL = "memfloor_sentinel;";

/**
 * Tests are mostly assertions, and this form of them compiles faster. The C library's has each condition parsed twice, and
 * passes a file, a line and a function that assets/sandbox/finish.c does not print.
 */
const SHORT_ASSERT = `#ifndef NDEBUG
_Noreturn void memfloor_fail(const char *) __asm__("__assert_fail");
#undef assert
#define assert(condition) ({ if (condition) ; else memfloor_fail(#condition); })
#endif
`;

/** Many plain units as one. `#line` makes each diagnostic name the unit that it is about. */
export function batchText(members: readonly CMember[]): string {
  const units = members.map(({ plain }) => plain);
  const bodies = units.map(({ declared, body }, index) => {
    const names = unique(declared.map(({ name }) => name));
    const renames = names.map((name) => `#define ${name} ${prefixOf(index)}${name}\n`).join("");
    const restores = names.map((name) => `#undef ${name}\n`).join("");
    const includes = addedIncludes(members, index).replace("<assert.h>\n", `$&${SHORT_ASSERT}`);
    return `${includes}#line 1 "probe${index}"\n${SENTINEL}\n${renames}#line 1 "unit${index}"\n${body}\n${restores}`;
  });
  const probes = units.map((unit, index) => `#line 1 "probe${index}"\n${clashProbe(unit)}\n`);
  return [members[0]?.preamble, "\n", ...bodies, ...probes].join("");
}

/** Errors that arise from a function's own text, whatever was declared before it. */
const LOCAL_ERROR =
  /undeclared \(first use|^unknown type name|used but not defined$|^(redeclaration|redefinition|duplicate)\b|^expected (?!.*end of input)|^(invalid|lvalue|void value|request for member|subscripted|array subscript|assignment to|incompatible types when|too (few|many) arguments)/;

/** The units that surely read a variable before they set it. */
export function unitsReadingUnset(stderr: string): Set<number> {
  return new Set([...stderr.matchAll(/^unit(\d+):.* is used uninitialized/gm)].map(([, index]) => Number(index)));
}

export function readBatchDiagnostics(stderr: string): BatchFindings {
  const errors = new Map<number, string>();
  const doubtful = new Set<number>();
  const implicit = new Set<string>();
  const parsedFromStart = new Set<number>();
  let leaked = false;
  for (const [, place, file, number, severity, message = ""] of stderr.matchAll(
    /^((unit|probe)(\d+):\d+(?::\d+)?): (?:fatal )?(error|warning): (.*)$/gm,
  )) {
    const index = Number(number);
    if (file === "probe") {
      if (message.startsWith("data definition has no type")) parsedFromStart.add(index);
      else if (severity === "error" || message.includes("redefined")) doubtful.add(index);
    } else if (severity === "error") {
      if (!errors.has(index)) errors.set(index, message);
    } else if (message.startsWith("implicit declaration")) implicit.add(`${place}`);
    else if (message.startsWith("nested extern") && !implicit.has(`${place}`)) {
      // A function declared inside another is remembered to the end of the file.
      doubtful.add(index);
      leaked = true;
    }
  }

  const failed = new Map<number, string>();
  for (const [index, given] of errors) {
    const message = given.replaceAll(prefixOf(index), "");
    const isOwn = parsedFromStart.has(index) && !leaked && !doubtful.has(index) && !message.includes("memfloor");
    // No neighbour can have declared a name with this unit's prefix.
    const isLocal = LOCAL_ERROR.test(message) || given.startsWith(`conflicting types for '${prefixOf(index)}`);
    if (isOwn && isLocal) failed.set(index, message);
    else doubtful.add(index);
  }
  return { failed, doubtful, unexplained: /^(?!unit\d|probe\d)\S+: (?:fatal )?error: /m.test(stderr) };
}
