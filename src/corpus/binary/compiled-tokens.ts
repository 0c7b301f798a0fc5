// Tells which parts of a definition the preprocessor kept from the compiler.
import { closingBracket } from "../../c/brackets.js";
import { isCode, type Token } from "../../c/tokens.js";

/** Each `#if` as its branches. A branch begins with its directive, and includes any `#if` inside it. */
function conditionalsIn(tokens: readonly Token[]): Token[][][] {
  const open: Token[][][] = [];
  const closed: Token[][][] = [];
  for (const token of tokens) {
    const directive = token.kind === "directive" ? /^#\s*(if|el|endif)/.exec(token.text)?.[1] : undefined;
    if (directive === "if") open.push([[]]);
    if (directive === "el") open.at(-1)?.push([]);
    if (directive === "endif") closed.push(open.pop() ?? []);
    for (const branches of open) branches.at(-1)?.push(token);
  }
  return closed;
}

/** Each statement that is only a call, of a function or a macro. */
function callStatementsIn(code: readonly Token[]): Token[][] {
  return code.flatMap(({ kind }, at) => {
    const beginsStatement = /^(?:[;{}):]|else)$/.test(code[at - 1]?.text ?? "");
    if (!beginsStatement || kind !== "identifier" || code[at + 1]?.text !== "(") return [];
    const end = closingBracket(code, at + 1) + 1;
    return code[end]?.text === ";" ? [code.slice(at, end)] : [];
  });
}

/**
 * Leaves out the branches of `#if` and the call statements that surely were not compiled. Without an optimiser, those
 * are all that gave no code. An optimiser inlines code and merges it into a neighbour's, so then it takes a second sign:
 * `#if 0`, another branch that gave code, or a name such as `assert`.
 */
export function compiledTokens(
  tokens: readonly Token[],
  hasCode: (token: Token) => boolean,
  isOptimised: boolean,
): Token[] {
  const withoutCode = (parts: Token[][], secondSign: RegExp): Token[][] =>
    parts.filter((part) => !part.some(hasCode) && (!isOptimised || secondSign.test(part[0]?.text ?? "")));
  const branches = conditionalsIn(tokens).flatMap((all) =>
    all.flat().some(hasCode)
      ? all.filter((branch) => !branch.some(hasCode))
      : withoutCode(all, /^#\s*if\s+0\s*(?:$|\/)/),
  );
  const code = tokens.filter(isCode);
  const leftOut = new Set([...branches, ...withoutCode(callStatementsIn(code), /assert/i)].flat());
  return code.filter((token) => !leftOut.has(token));
}
