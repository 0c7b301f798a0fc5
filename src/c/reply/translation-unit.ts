import { groupBy } from "../../base/collections.js";
import { splitAt } from "../brackets.js";
import { calleeNames } from "../expressions.js";
import { namesDeclaredBy, piecesByName, reachablePieces, variablesDefinedBy } from "../file-scope.js";
import { type Definition, isMemberOrOperator, type Piece } from "../outline.js";
import { spell } from "../prototype.js";
import { replaceSpans } from "../tokens.js";
import { isDriver } from "./target.js";

/** One stretch of C in a reply. */
export interface Block {
  text: string;
  pieces: Piece[];
}

interface TargetContext {
  /** The target's own parameters and locals. */
  variables: ReadonlySet<string>;
  /** Whether functions may share a name, as in C++. */
  hasOverloads: boolean;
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

/** What tells C++ overloads apart: the parameters, less their names. */
const parameterTypes = ({ parameters }: Definition): string =>
  parameters
    .map((tokens) => spell(tokens.length > 1 && tokens.at(-1)?.kind === "identifier" ? tokens.slice(0, -1) : tokens))
    .join();

/** Numbers the stretches into which namespaces and `#else` divide a block. */
function sectionsOf(pieces: readonly Piece[]): Map<Piece, number> {
  const divides = ({ kind, tokens }: Piece): boolean => kind === "scope" || /^#\s*el/.test(tokens[0]?.text ?? "");
  let section = 0;
  return new Map(pieces.map((piece) => [piece, divides(piece) ? ++section : section]));
}

/** The pieces that the target needs, wherever in the reply they stand. `home` is the target's own block. */
function choosePieces(blocks: Block[], home: Block, target: Definition, context: TargetContext): Set<Piece> {
  const { variables, hasOverloads } = context;
  const functions = home.pieces.filter((piece) => piece.kind === "function");
  const versions = groupBy(
    functions.filter((each) => each.complete && !isMemberOrOperator(each)),
    ({ name }) => name,
  );
  const sections = sectionsOf(home.pieces);
  const identity = (each: Definition): string => `${sections.get(each)} ${hasOverloads ? parameterTypes(each) : ""}`;
  /** Of several versions of a function the last counts. An overload, or a namesake in another section, is no version. */
  const lastVersions = (name: string): Definition[] => [
    ...new Map(versions.get(name)?.map((each) => [identity(each), each])).values(),
  ];
  // One with as many parameters as the target may be a draft, which the test could call in its place.
  const overloads = hasOverloads
    ? lastVersions(target.name).filter(({ parameters }) => parameters.length !== target.parameters.length)
    : [];
  const isAlwaysKept = (piece: Piece): boolean => {
    if (piece === target || piece.kind === "directive" || piece.kind === "scope") return true;
    if (piece.kind === "function") return piece.complete && (isMemberOrOperator(piece) || overloads.includes(piece));
    return piece.start < target.start && piece.tokens.at(-1)?.text === ";";
  };
  const everyPiece = blocks.flatMap(({ pieces }) => pieces);
  const isInclude = (piece: Piece): boolean =>
    piece.kind === "directive" && /^#\s*include\s*</.test(piece.tokens[0]?.text ?? "");
  const piecesOffering = piecesByName(everyPiece, namesOfferedBy);
  const piecesFor = (name: string, kept: ReadonlySet<Piece>): Piece[] => {
    const offers = piecesOffering(name);
    const helpers = versions.has(name)
      ? lastVersions(name)
      : offers.filter((piece) => piece.kind === "function").slice(-1);
    if (helpers.length > 0) return helpers.filter((helper) => !isDriver(helper));
    // After `extern int n;` the reply may still define `n`.
    const own = offers.filter((piece) => kept.has(piece));
    if (own.some(({ tokens }) => tokens[0]?.text !== "extern")) return [];
    return (own.length > 0 ? offers.filter((piece) => variablesDefinedBy(piece).length > 0) : offers).slice(-1);
  };
  const start = [...home.pieces.filter(isAlwaysKept), ...everyPiece.filter(isInclude)];
  return reachablePieces(start, piecesFor, [target.name, ...variables]);
}

/**
 * One text to compile: the target's block less `main`, examples, drafts and functions that the target never reaches,
 * with the includes, types and helpers that it needs from other blocks.
 */
export function translationUnit(
  blocks: Block[],
  home: Block,
  target: Definition,
  context: TargetContext,
): { code: string; targetStart: number } {
  const kept = choosePieces(blocks, home, target, context);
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
