/** The terms of assembly, as a C rewrite would spell them, and the places where a twin of it may be edited. */
import type { Term } from "../../c/terms.js";
import type { Token } from "../../c/tokens.js";
import { replacementsFor } from "./replacements.js";
import type { TwinSite } from "./sites.js";

/** Whether these are the tokens of a text that starts as `<func0>:`. No C does. */
export const isAssembly = (tokens: readonly Token[]): boolean => tokens[0]?.text === "<";

interface Instruction {
  mnemonic: Token;
  operands: Token[];
  /** The operands as one text, such as `$0x9,-0x4(%rbp)`. */
  text: string;
}

/** A mnemonic is a word with white space before it. objdump puts none between or inside operands. */
function instructionsIn(tokens: readonly Token[]): Instruction[] {
  const instructions: Instruction[] = [];
  for (const [at, token] of tokens.entries()) {
    const last = instructions.at(-1);
    if (/^[a-z]/.test(token.text) && token.start > (tokens[at - 1]?.end ?? 0)) {
      instructions.push({ mnemonic: token, operands: [], text: "" });
    } else if (last) {
      last.operands.push(token);
      last.text += token.text;
    }
  }
  return instructions;
}

/** Instructions that take the same operands, so that one can stand for another. Each may end in a size, as `addl`. */
const OPERATORS = { add: "+", sub: "-", xor: "^", or: "|", and: "&" };
const ARITHMETIC = /^(add|sub|xor|or|and|imul)([bwlq]?)$/;
const FLOATING = { add: "+", sub: "-", mul: "*", div: "/" };
const FLOATING_ARITHMETIC = /^(add|sub|mul|div)(s[sd])$/;
const SHIFT = /^(?:sh[lr]|sa[lr])[bwlq]?$/;

function operatorOf({ mnemonic, operands, text }: Instruction): string | undefined {
  const name = (ARITHMETIC.exec(mnemonic.text) ?? FLOATING_ARITHMETIC.exec(mnemonic.text))?.[1];
  const isBinary = text.replace(/\(.*?\)/g, "").split(",").length === 2;
  // As in C, a constant operand speaks for its operator. `xor %eax,%eax` only sets a register to zero.
  if (!name || !isBinary || operands[0]?.text.startsWith("$") || /^(.+),\1$|%fs:|%rsp$/.test(text)) return undefined;
  return { ...OPERATORS, ...FLOATING, imul: "*" }[name];
}

/** The constant of an instruction: its immediate operand, or what `lea` adds to a register that is no frame pointer. */
function constantOf({ mnemonic, operands, text }: Instruction): Token | undefined {
  if (/^\$0x/.test(text)) return /%rsp$/.test(text) ? undefined : operands[0];
  const isSum = /^lea[lq]?$/.test(mnemonic.text) && /^-?0x[\da-f]+\((?!%r[bsi]p)/.test(text);
  return isSum ? operands.find(({ kind }) => kind === "number") : undefined;
}

/** The size of a constant. `$0xfffffff6` is -10. */
function magnitudeOf({ text }: Token): number {
  const negative = /0x(?:f{8})?(f{4}[\da-f]{4})$/.exec(text)?.[1];
  return negative ? 2 ** 32 - Number.parseInt(negative, 16) : Number(text.replace("$", ""));
}

/** What C may write in place of a constant: 8 for a shift by 3, or 10 for the 9 of `x <= 9`. */
function aliasOf(instructions: readonly Instruction[], at: number, value: number): number | undefined {
  const name = instructions[at]?.mnemonic.text ?? "";
  if (SHIFT.test(name)) return 2 ** value;
  if (/^and/.test(name)) return Number.isInteger(Math.log2(value + 1)) ? value + 1 : undefined;
  if (!/^cmp/.test(name)) return undefined;
  const uses = instructions
    .slice(at + 1, at + 8)
    .map(({ mnemonic }) => /^(?:j(?!mp)|set|cmov)(\w+)/.exec(mnemonic.text));
  const relation = uses.find(Boolean)?.[1] ?? "";
  return /^(?:g|le|a|be)$/.test(relation) ? value + 1 : /^(?:l|ge|b|ae)$/.test(relation) ? value - 1 : undefined;
}

function termsByInstruction(tokens: readonly Token[]): { instruction: Instruction; term: Term }[] {
  const instructions = instructionsIn(tokens);
  return instructions.flatMap((instruction, at): { instruction: Instruction; term: Term }[] => {
    const [token, operator] = [constantOf(instruction), operatorOf(instruction)];
    if (operator)
      return [{ instruction, term: { kind: "operator", value: operator, token: instruction.mnemonic, at } }];
    if (!token) return [];
    const value = magnitudeOf(token);
    return [{ instruction, term: { kind: "number", value, alias: aliasOf(instructions, at, value), token, at } }];
  });
}

export const assemblyTerms = (tokens: readonly Token[]): Term[] => termsByInstruction(tokens).map(({ term }) => term);

function otherMnemonics({ text }: Token, taken: ReadonlySet<number | string>): string[] {
  const floating = FLOATING_ARITHMETIC.exec(text);
  const size = (floating ?? ARITHMETIC.exec(text))?.[2] ?? "";
  return Object.entries(floating ? FLOATING : OPERATORS).flatMap(([name, operator]) =>
    taken.has(operator) ? [] : name + size,
  );
}

function otherConstants(term: Term, taken: ReadonlySet<number | string>, isByte: boolean): string[] {
  const dollar = term.token.text.startsWith("$") ? "$" : "";
  const asInC = {
    ...term,
    token: { ...term.token, kind: "number", text: term.token.text.slice(dollar.length) },
  } as const;
  const others = replacementsFor(asInC, taken).map(Number);
  return others.filter((other) => !isByte || other < 256).map((other) => `${dollar}0x${other.toString(16)}`);
}

/** Every place of an assembly text where one changed token changes what the code does, as far as the text can tell. */
export function assemblySites(tokens: readonly Token[]): TwinSite[] {
  const found = termsByInstruction(tokens);
  const values = found.flatMap(({ term: { value, alias } }) => (alias === undefined ? [value] : [value, alias]));
  const taken = new Set(values);
  const counts = new Map<number | string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return found.flatMap(({ instruction: { mnemonic, text }, term }): TwinSite[] => {
    const { token, value, kind } = term;
    // A zero is as often a count of vector arguments, and another shift count may be too large for the register.
    if (value === 0 || SHIFT.test(mnemonic.text)) return [];
    // Adding to a 64-bit register or slot mostly makes an address.
    const isAddress =
      /^(?:add|sub|lea)/.test(mnemonic.text) &&
      /q$|%r(?:[a-z]+|\d+)$/.test(mnemonic.text + (text.includes("%") && !text.endsWith(")") ? text : ""));
    const isCompilers = /^and/.test(mnemonic.text) || Number(value) >= 2 ** 24;
    const grade = isAddress || value === 1 ? "idiom" : counts.get(value) === 1 && !isCompilers ? "telling" : "common";
    const isByte = /b$/.test(mnemonic.text.replace(/^sub$/, "")) || /%(?:[a-d][lh]|[sd]il|r\d+b)$/.test(text);
    const replacements = (): string[] =>
      kind === "operator" ? otherMnemonics(token, taken) : otherConstants(term, taken, isByte);
    return [{ token, grade, replacements }];
  });
}
