import type { CodeAnswer } from "../../answer/answer.js";
import { unique } from "../../base/collections.js";
import { wordsIn } from "../../base/text.js";
import { codeTokens, isFreeName, renameIdentifiers, replaceSpans, tokenize } from "../../c/tokens.js";
import { DIALECTS, type Dialect, recogniseDialect } from "../../decompilers/dialect.js";
import { answerOf, type Candidate, DISGUISES, type Disguise, type ExecutionOptions } from "../candidate.js";
import { testCandidates } from "./test-candidates.js";

/** Renames the function, its variables and the decompiler's symbols, but no name that a macro or a member also has. */
function renamed({ code, target }: CodeAnswer, dialect: Dialect): string {
  const tokens = codeTokens(code);
  const directives = tokenize(code).filter(({ kind }) => kind === "directive");
  const ambiguous = new Set([
    ...directives.flatMap(({ text }) => (/^#\s*include/.test(text) ? [] : wordsIn(text))),
    ...tokens.filter((_, at) => !isFreeName(tokens, at)).map(({ text }) => text),
  ]);
  const names = unique([
    target.name,
    ...[...target.parameters, ...target.locals].map(({ name }) => name),
    ...tokens.filter(({ text }) => (dialect.madeUpKind(text) ?? "field") !== "field").map(({ text }) => text),
  ]).filter((name) => !ambiguous.has(name) && !dialect.supplies(name));
  return renameIdentifiers(code, new Map(names.map((name, at) => [name, `descriptive_name_${at}`])));
}

/** Comments hold what has broken other harnesses: code, brackets, quotes and line breaks inside a signature. */
function commented({ code, target }: CodeAnswer): string {
  const notes: Record<string, string> = {
    "(": " /* first (of all),\n   it's here; */ ",
    "{": " /* returns early } or not */",
    ";": ' // then "go on" {\n',
  };
  const edits = codeTokens(code).flatMap((token) => {
    const heading = token.start === target.start ? "/**\n * Use it as in:\n *   int main(void) { f(1); }\n */\n" : "";
    const note = token.kind === "punctuation" ? (notes[token.text] ?? "") : "";
    return heading || note ? { ...token, text: heading + token.text + note } : [];
  });
  return replaceSpans(code, edits);
}

function fenced({ code }: CodeAnswer): string {
  return `Here's the refined function (names are mine):\n\n\`\`\`c\n${code}\n\`\`\`\n\nIt behaves as \`before()\` did.\n`;
}

const COPIES: Record<Disguise, (answer: CodeAnswer, dialect: Dialect) => string> = { renamed, commented, fenced };

/** A candidate's copy under a disguise. One with no code comes back as it is. */
export function disguised(candidate: Candidate, disguise: Disguise): Candidate {
  const answer = answerOf(candidate);
  if (answer.kind === "none") return candidate;
  const { item, level } = candidate;
  const dialect = DIALECTS[item.levels[level]?.dialect ?? recogniseDialect(answer.code)];
  return { item, level, text: COPIES[disguise](answer, dialect) };
}

/** For each of these candidates, all of which pass: the disguises under which it no longer does. */
export async function lostToDisguises(passing: readonly Candidate[], options: ExecutionOptions): Promise<Disguise[][]> {
  const copies = passing.flatMap((candidate) => DISGUISES.map((disguise) => disguised(candidate, disguise)));
  const verdicts = await testCandidates(copies, options, "Testing disguised copies");
  return passing.map((_, row) => DISGUISES.filter((_, column) => !verdicts[row * DISGUISES.length + column]?.passed));
}
