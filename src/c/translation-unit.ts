import { groupBy } from "../base/collections.js";
import { depthChange } from "./brackets.js";
import type { Definition, Piece } from "./outline.js";
import { isDriver } from "./target.js";
import { codeTokens, replaceSpans, type Token } from "./tokens.js";

export interface Block {
  text: string;
  pieces: Piece[];
}

const isName = (token: Token) => token.kind === "identifier";

/** The names that a piece brings into scope. A statement, or a variable set by a call, is an example and has none. */
function namesDefinedBy(piece: Piece): string[] {
  if (piece.kind === "function") return piece.complete ? [piece.name] : [];
  const { tokens } = piece;
  if (piece.kind === "directive") return /^#\s*define\s+(\w+)/.exec(tokens[0]?.text ?? "")?.slice(1) ?? [];
  if (tokens.at(-1)?.text !== ";") return [];
  const isEnum = tokens.some(({ text }) => text === "enum");
  const names: string[] = [];
  let [depth, initialiser] = [0, false];
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1]?.text ?? "";
    depth += depthChange(token);
    if (depth === 0 && (token.text === "=" || token.text === ",")) initialiser = token.text === "=";
    if (!isName(token) || at === 0) continue;
    if (initialiser && next === "(") return [];
    const inReach = depth === 0 || isEnum || (tokens[at - 2]?.text === "(" && tokens[at - 1]?.text === "*");
    if (!initialiser && inReach && /^[;,=[({})]$/.test(next)) names.push(token.text);
  }
  return names;
}

function namesUsedBy({ kind, tokens }: Piece): string[] {
  const code = kind === "directive" ? codeTokens(tokens[0]?.text.slice(1) ?? "") : tokens;
  return code.filter(isName).map(({ text }) => text);
}

/** The pieces that the target needs, wherever in the reply they stand. */
function choosePieces(blocks: Block[], home: Block, target: Definition, variables: ReadonlySet<string>): Set<Piece> {
  const lastVersion = new Map(
    home.pieces.flatMap((piece) => (piece.kind === "function" && piece.complete ? [[piece.name, piece]] : [])),
  );
  lastVersion.set(target.name, target);
  const stays = (piece: Piece) => {
    if (piece === target || piece.kind === "directive" || piece.kind === "scope") return true;
    // Nothing names a C++ operator where it is used.
    if (piece.kind === "function") return piece.complete && piece.name === "operator";
    return piece.start < target.start && piece.tokens.at(-1)?.text === ";";
  };
  const everyPiece = blocks.flatMap(({ pieces }) => pieces);
  const isInclude = (piece: Piece) =>
    piece.kind === "directive" && /^#\s*include\s*</.test(piece.tokens[0]?.text ?? "");
  const kept = new Set([...home.pieces.filter(stays), ...everyPiece.filter(isInclude)]);

  const offers = groupBy(
    everyPiece.flatMap((piece) => namesDefinedBy(piece).map((name) => ({ name, piece }))),
    ({ name }) => name,
  );
  const settled = new Set([target.name, ...variables]);
  for (const piece of kept) {
    for (const name of namesUsedBy(piece)) {
      if (settled.has(name)) continue;
      settled.add(name);
      const pieces = offers.get(name)?.map((offer) => offer.piece) ?? [];
      const helper = lastVersion.get(name) ?? pieces.findLast(({ kind }) => kind === "function");
      if (helper?.kind === "function" && !isDriver(helper)) kept.add(helper);
      const declaration = pieces.findLast(({ kind }) => kind !== "function");
      if (!helper && declaration && !pieces.some((each) => kept.has(each))) kept.add(declaration);
    }
  }
  return kept;
}

/**
 * One text to compile: the target's block less `main`, examples, drafts and functions that the target never reaches,
 * with the includes, types and helpers that it needs from other blocks. `variables` are the target's own.
 */
export function translationUnit(
  blocks: Block[],
  home: Block,
  target: Definition,
  variables: ReadonlySet<string>,
): { code: string; targetStart: number } {
  const kept = choosePieces(blocks, home, target, variables);
  const keptIn = (some: Block[]) =>
    some
      .flatMap(({ text, pieces }) =>
        pieces.filter((piece) => kept.has(piece)).map(({ start, end }) => `${text.slice(start, end)}\n`),
      )
      .join("");

  // A dropped piece takes the comment above it along.
  const cuts = home.pieces.flatMap((piece, at) =>
    kept.has(piece) ? [] : { start: home.pieces[at - 1]?.end ?? 0, end: piece.end, text: "" },
  );
  const place = home.pieces.findIndex((piece) => piece.kind === "function" && kept.has(piece));
  const previousEnd = home.pieces[place - 1]?.end ?? 0;
  const later = keptIn(blocks.slice(blocks.indexOf(home) + 1));
  const insertion = later ? [{ start: previousEnd, end: previousEnd, text: `\n${later}` }] : [];
  const edits = [...cuts, ...insertion].sort((a, b) => a.start - b.start);

  const editsBefore = edits.filter(({ end }) => end <= target.start);
  const before = (
    keptIn(blocks.slice(0, blocks.indexOf(home))) + replaceSpans(home.text.slice(0, target.start), editsBefore)
  ).trimStart();
  const editsAfter = edits.slice(editsBefore.length);
  const rest = replaceSpans(home.text, [{ start: 0, end: target.start, text: "" }, ...editsAfter]);
  return { code: before + rest.trimEnd(), targetStart: before.length };
}
