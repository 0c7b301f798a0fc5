import { present } from "../../base/collections.js";
import { type CFunction, readDefinition } from "../functions.js";
import { isTooDeep, MAX_CODE_LENGTH } from "../limits.js";
import { type Definition, definitionsIn, outline, type Piece } from "../outline.js";
import { type Span, TYPE_KEYWORDS, tokenize } from "../tokens.js";
import { codeBlocks, inlineCode, quotedCode } from "./code-blocks.js";
import { afterReasoning, withUnmarkedReasoning } from "./reasoning.js";
import { chooseTarget } from "./target.js";
import { type Block, translationUnit } from "./translation-unit.js";

/** Only needed when a reply defines several functions. */
export interface ReplyHint {
  /** The code in the prompt. */
  input?: string;
  /** The name that the function would have if the model kept it. */
  name?: string;
  /** The function in the source, where that is known. */
  reference?: Definition;
  /** C, if left out. */
  language?: "c" | "cpp";
}

export interface ReplyCode {
  kind: "function";
  /** The target and all that it needs from the reply, with no prose, fence or `main`. */
  code: string;
  /** Its spans are offsets into `code`. */
  target: CFunction;
}

export type ReplyReading = ReplyCode | { kind: "empty" | "no-function" | "cut-off" | "too-large" };

const toBlock = (text: string): Block => ({ text, pieces: outline(tokenize(text)) });

const definitionsOf = (blocks: Block[]): Definition[] =>
  blocks.flatMap(({ pieces }) => pieces.filter((piece) => piece.kind === "function"));

function shifted(target: CFunction, by: number): CFunction {
  const move = <T extends Span>(span: T): T => ({ ...span, start: span.start + by, end: span.end + by });
  return {
    ...move(target),
    nameSpan: move(target.nameSpan),
    body: move(target.body),
    parameters: target.parameters.map(move),
    locals: target.locals.map(move),
  };
}

/** The text as one block, unless it has a fence or does not end as a function does. */
function unfenced(text: string): Block | undefined {
  return text.endsWith("}") && !/`|~~~|'''|"""/.test(text) ? toBlock(text) : undefined;
}

/** Most replies of a fine-tuned model are one function with at most its includes. Those need no search. */
function bareFunction({ text: code, pieces }: Block): ReplyCode | undefined {
  const isInclude = ({ kind, tokens }: Piece): boolean =>
    kind === "directive" && /^#include ?</.test(tokens[0]?.text ?? "");
  const [only, ...others] = pieces.filter((piece) => !isInclude(piece));
  if (only?.kind !== "function" || others.length > 0 || !only.complete || only.end < code.length) return undefined;
  const type = only.tokens.slice(0, only.nameAt);
  const isPlain = type.length > 0 && type.every(({ text }) => text === "*" || TYPE_KEYWORDS.has(text));
  if (!isPlain || only.name === "main" || isTooDeep(only.tokens)) return undefined;
  return { kind: "function", code, target: readDefinition(only) };
}

/** A text less Hex-Rays' notes of registers, as in `f@<xmm0>(float a1@<xmm0>)`, which are not C. */
function withoutRegisterNotes(text: string): string {
  if (!text.includes("@<")) return text;
  const inCode = new Set(tokenize(text).flatMap((token) => (token.text === "@" ? token.start : [])));
  return text.replace(/@<[\w:]+>/g, (note, at: number) => (inCode.has(at) ? "" : note));
}

/** Finds the code in a model's reply, and the function in it that answers the prompt. Never throws. */
export function readReply(text: string, hint: ReplyHint = {}): ReplyReading {
  if (text.length > MAX_CODE_LENGTH) return { kind: "too-large" };
  if (text.trim() === "") return { kind: "empty" };
  const said = afterReasoning(withoutRegisterNotes(text.replace(/\r\n?/g, "\n")));
  if (said === null) return { kind: "cut-off" };
  const withDrafts = withUnmarkedReasoning(said);
  const [answer, hasDrafts] = [withDrafts ?? said, withDrafts !== undefined];

  const whole = unfenced(answer.trim());
  const bare = whole && bareFunction(whole);
  if (bare) return bare;

  let blocks = codeBlocks(answer, hasDrafts).map((code) => (code === whole?.text ? whole : toBlock(code)));
  if (definitionsOf(blocks).length === 0) blocks = quotedCode(answer).map(toBlock);
  if (definitionsOf(blocks).length === 0) blocks = inlineCode(answer).map(toBlock);
  const definitions = definitionsOf(blocks);
  const inputs = definitions.length > 1 ? definitionsIn(tokenize(hint.input ?? "")) : [];
  const blockOf = (each: Definition): Block => present(blocks.find(({ pieces }) => pieces.includes(each)));
  const besides = hasDrafts ? (each: Definition): Piece[] => blockOf(each).pieces : undefined;
  const definition = chooseTarget(definitions, inputs, hint.name, hint.reference, besides);
  if (!definition) return { kind: "no-function" };
  if (!definition.complete) return { kind: "cut-off" };
  if (isTooDeep(definition.tokens)) return { kind: "too-large" };

  const target = readDefinition(definition);
  const variables = new Set([...target.parameters, ...target.locals].map(({ name }) => name));
  const context = { variables, hasOverloads: hint.language === "cpp" };
  const { code, targetStart } = translationUnit(blocks, blockOf(definition), definition, context);
  return { kind: "function", code, target: shifted(target, targetStart - target.start) };
}
