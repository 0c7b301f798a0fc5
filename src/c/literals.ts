import { unique } from "../base/collections.js";
import { closingBracket, splitAt } from "./brackets.js";
import { codeTokens, type Token } from "./tokens.js";

/** What an item's own text says about the inputs that matter to it. Strings and arrays are lists of numbers. */
export interface Literals {
  /** The numbers and characters outside the self-test: the function's own thresholds. */
  constants: number[];
  /** Every string and every list of numbers in the file. */
  strings: number[][];
  arrays: number[][];
  /** The arguments of each call of the target, where they are literals or names of initialised variables. */
  calls: (number | number[] | undefined)[][];
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v" };

function bytesOf({ text }: Token): number[] {
  const raw = Buffer.from(text.replace(/^\w*["']|["']$/g, "")).toString("latin1");
  const plain = raw.replace(/\\(?:x([\da-f]+)|([0-7]{1,3})|(.))/gi, (_, hex?: string, octal?: string, other = "") =>
    other ? (ESCAPES[other] ?? other) : String.fromCharCode(Number.parseInt(hex ?? octal ?? "", hex ? 16 : 8)),
  );
  return [...Buffer.from(plain, "latin1")];
}

export function numberOf(tokens: readonly Token[]): number | undefined {
  const [first, ...rest] = tokens;
  if (first?.text === "-") {
    const magnitude = numberOf(rest);
    return magnitude === undefined ? undefined : -magnitude;
  }
  if (!first || rest.length > 0) return undefined;
  if (first.kind === "character") return bytesOf(first)[0];
  const digits = first.text.replace(/^0x/i.test(first.text) ? /[ul]+$/i : /[ulf]+$/i, "").replace(/^0(?=\d+$)/, "0o");
  return first.kind === "number" && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

const numbersIn = (tokens: readonly Token[]): number[] => splitAt(tokens, ",").flatMap((part) => numberOf(part) ?? []);

/** `testStart` is where `main` begins in the source. */
export function readLiterals(source: string, target: string, testStart: number): Literals {
  const tokens = codeTokens(source);
  const inside = (open: number): Token[] => tokens.slice(open + 1, closingBracket(tokens, open));
  const variables = new Map<string, number[]>();
  const literals: Literals = { constants: [], strings: [], arrays: [], calls: [] };
  const argumentOf = (part: Token[]): number | number[] | undefined => {
    const only = part.length === 1 ? part[0] : undefined;
    return only?.kind === "string" ? bytesOf(only) : (variables.get(only?.text ?? "") ?? numberOf(part));
  };
  let declared = "";
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "identifier" && /^[[=]$/.test(tokens[at + 1]?.text ?? "")) declared = token.text;
    const assigned = tokens[at - 1]?.text === "=";
    if (token.kind === "string") {
      if (!/^"(?:PASS|FAIL)/.test(token.text)) literals.strings.push(bytesOf(token));
      if (assigned) variables.set(declared, bytesOf(token));
    } else if (token.text === "{" && (assigned || tokens[at - 2]?.text === "]")) {
      const numbers = numbersIn(inside(at));
      if (numbers.length > 0) literals.arrays.push(numbers);
      if (numbers.length > 0 && assigned) variables.set(declared, numbers);
    } else if (token.start < testStart) {
      literals.constants.push(...numbersIn([token]));
    } else if (token.text === target && tokens[at + 1]?.text === "(") {
      literals.calls.push(splitAt(inside(at + 1), ",").map(argumentOf));
    }
  }
  return { ...literals, constants: unique(literals.constants) };
}
