import type { PlainCode } from "../../c/plain-code.js";
import type { Token } from "../../c/tokens.js";

/** The parts of a C program that is written as one unit. `code` defines the function `name`, and `test` calls it. */
export interface JoinedTexts {
  headers: string;
  code: string;
  test: string;
  name: string;
}

/** Names that reach the test or the C library with no mention in the test. */
const INTERPOSING = /^_|alloc$|^free$/;

/**
 * Code and test can be compiled apart when both are plain, neither adds a header, and they have no name in common but
 * the function's. Gives that function's head, from which the test can get its prototype.
 */
export function headIfSeparable(
  { headers, name, ...texts }: JoinedTexts,
  plainOf: (text: string) => PlainCode | undefined,
): Token[] | undefined {
  const [code, test] = [plainOf(texts.code), plainOf(texts.test)];
  if (!code || !test || !plainOf(headers)) return undefined;
  const [target, ...repeats] = code.declared.filter((each) => each.name === name);
  if (target?.kind !== "function" || repeats.length > 0) return undefined;
  const addsHeader = [...code.includes, ...test.includes].some((header) => !headers.includes(`<${header}.h>`));
  const inHead = new Set(target.head.map(({ text }) => text));
  const reachesTest = (own: string): boolean =>
    INTERPOSING.test(own) || (own !== name && (test.identifiers.has(own) || inHead.has(own)));
  const shareNames =
    code.declared.some((each) => reachesTest(each.name)) ||
    test.declared.some((each) => code.identifiers.has(each.name));
  return addsHeader || shareNames ? undefined : target.head;
}
