import { splitAt } from "../brackets.js";
import { calleeNames } from "../expressions.js";
import { namesDeclaredBy, piecesByName, reachablePieces } from "../file-scope.js";
import type { Definition, Piece } from "../outline.js";
import { replaceSpans } from "../tokens.js";
import { isDriver } from "./target.js";

/** One stretch of C in a reply. */
export interface Block {
  text: string;
  pieces: Piece[];
}

/** The names for which a piece may be kept, tags included. A piece that only shows how to use the code has none. */
function namesOfferedBy(piece: Piece): string[] {
  if (piece.kind === "function") return piece.complete ? namesDeclaredBy(piece) : [];
  if (piece.kind === "directive") return namesDeclaredBy(piece);
  const { tokens } = piece;
  // At file level C allows no call in an initialiser, so `int n = f(3);` is an example.
  const isExample = splitAt(tokens, ",").some((part) => calleeNames(splitAt(part, "=").slice(1).flat()).size > 0);
  if (isExample || tokens.at(-1)?.text !== ";") return [];
  const tags = tokens.filter(({ kind }, at) => kind === "identifier" && tokens[at + 1]?.text === "{");
  return [...namesDeclaredBy(piece), ...tags.map(({ text }) => text)];
}

/** The pieces that the target needs, wherever in the reply they stand. `home` is the target's own block. */
function choosePieces(blocks: Block[], home: Block, target: Definition, variables: ReadonlySet<string>): Set<Piece> {
  const lastVersion = new Map(
    home.pieces.flatMap((piece) => (piece.kind === "function" && piece.complete ? [[piece.name, piece]] : [])),
  );
  lastVersion.set(target.name, target);
  const isAlwaysKept = (piece: Piece): boolean => {
    if (piece === target || piece.kind === "directive" || piece.kind === "scope") return true;
    // A use of a C++ operator does not name it, so it would never be reached.
    if (piece.kind === "function") return piece.complete && piece.name === "operator";
    return piece.start < target.start && piece.tokens.at(-1)?.text === ";";
  };
  const everyPiece = blocks.flatMap(({ pieces }) => pieces);
  const isInclude = (piece: Piece): boolean =>
    piece.kind === "directive" && /^#\s*include\s*</.test(piece.tokens[0]?.text ?? "");
  const piecesOffering = piecesByName(everyPiece, namesOfferedBy);
  const piecesFor = (name: string, kept: ReadonlySet<Piece>): Piece[] => {
    const offers = piecesOffering(name);
    const helper = lastVersion.get(name) ?? offers.findLast((piece) => piece.kind === "function");
    if (helper) return isDriver(helper) ? [] : [helper];
    return offers.some((piece) => kept.has(piece)) ? [] : offers.slice(-1);
  };
  const start = [...home.pieces.filter(isAlwaysKept), ...everyPiece.filter(isInclude)];
  return reachablePieces(start, piecesFor, [target.name, ...variables]);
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
  const keptIn = (some: Block[]): string =>
    some
      .flatMap(({ text, pieces }) =>
        pieces.filter((piece) => kept.has(piece)).map(({ start, end }) => `${text.slice(start, end)}\n`),
      )
      .join("");

  // A dropped piece takes the comment above it along.
  const cuts = home.pieces.flatMap((piece, at) =>
    kept.has(piece) ? [] : { start: home.pieces[at - 1]?.end ?? 0, end: piece.end, text: "" },
  );
  // What is needed from later blocks goes before the first function, so that it is declared before its use.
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
