import { closingBracket } from "../brackets.js";
import { outline } from "../outline.js";
import { endOfLine, nextToken, type Token, TYPE_KEYWORDS, tokenize } from "../tokens.js";

/** A fence with its language, or a tag that stands for one. */
const FENCE =
  /(?:`{3,}|~{3,}(?=[\w+ ]*\r?$)|'''(?=\w*\r?$)|"""(?=\w*\r?$))[ \t]*(?:[\w+#.-]+(?=[ \t]*\r?$)|(?:c|cpp|c\+\+)(?= ))?|<\/?(?:code|pre|answer)(?: [^<>\n]{0,80})?>|\[\/?(?:code|c|answer)\](?=\r?$)/imy;

const OTHER_LANGUAGE =
  /\b(?:python|py|bash|sh|shell|console|asm|nasm|x86asm|assembly|json|js|javascript|java|rust|go|diff)$/i;

const DIRECTIVE = /^#\s*(?:include\s*[<"]|(?:define|undef|ifn?def|if|elif|else|endif|pragma|error)\b)/;

/** An attribute such as `[[nodiscard]]`. Before a declaration it is dropped, as a compiler is free to ignore it. */
const ATTRIBUTE = /^\[\[[^[\]]*\]\]/;

/** The fence that begins at `at`, if any. Inside a declaration or a body no tag is one: `a<code>b` and `a[c]` are C. */
function fenceAt(text: string, at: number, inPiece: boolean): string | undefined {
  if (!(inPiece ? "`~'\"" : "`~'\"<[").includes(text.charAt(at))) return undefined;
  FENCE.lastIndex = at;
  return FENCE.exec(text)?.[0];
}

function nextFence(text: string, from: number, marks = "```"): number {
  const at = text.indexOf(marks, from);
  return at < 0 ? text.length : at;
}

/** A word that could be English. Three in a row make a sentence, which `EXPORT size_t __cdecl f` is not. */
const isPlainWord = (token?: Token): boolean => token?.kind === "identifier" && /^[A-Za-z]?[a-z]/.test(token.text);

/** How a template, a destructor, a derived class or a typed enum begins. Their punctuation is otherwise a sentence's. */
const CPP_HEAD =
  /^(?:template ?<|\w+::~\w+ ?\(|(?:class|struct|enum)(?: [\w:]+(?:<[^{]*>)?){1,2} ?: ?(?:public |private |protected |[^{`.]*(?:\{|,\s*$)))/;
/** The symbol in `bool operator==(`, which is no sign of a sentence either. */
const OPERATOR_SYMBOL = /\boperator ?[-+*/%^&|~!=<>[\]]{1,3} ?\(/;

/** Whether a line that begins outside every declaration is a sentence. `following` is the next line's first token. */
function isProse(line: string, following: Token | undefined): boolean {
  const tokens = tokenize(line.replace(/```.*/, "").replace(OPERATOR_SYMBOL, "operator(")).filter(
    (token) => token.kind !== "comment",
  );
  const [first] = tokens;
  const last = tokens.at(-1)?.text ?? "";
  if (first?.kind !== "identifier" && first?.kind !== "keyword") return first?.text !== "}" && first?.text !== ";";
  const open = tokens.findIndex(({ text }) => /^[({=[]$/.test(text));
  const head = open < 0 ? tokens : tokens.slice(0, open);
  if (CPP_HEAD.test(following?.text === "{" ? `${line}{` : line)) return false;
  if (
    head.some(
      ({ kind, text }) =>
        kind === "character" || kind === "directive" || (kind === "punctuation" && !/^([*&<>,;]|::|>>|&&)$/.test(text)),
    )
  ) {
    return true;
  }
  if (last === ";" || last === "{" || last === "}") return false;
  if (tokens.some(({ text }) => text === "`")) return true;
  if (head.some((_, at) => [0, 1, 2].every((ahead) => isPlainWord(head[at + ahead])))) return true;
  const opensBody = tokens.some(({ text }, at) => text === "{" && tokens[at - 1]?.text === ")");
  const opensList =
    tokens[open]?.text === "(" && closingBracket(tokens, open) === tokens.length && !/[.:!?]$/.test(last);
  if ((opensBody || opensList) && head.length > 1 && head.at(-1)?.kind === "identifier") return false;
  if (/[.:!?]$|^'.*[^']$/.test(last)) return true;
  if (TYPE_KEYWORDS.has(first.text) || first.text === "template" || first.text.startsWith("_")) return false;
  // What is left is a header that the next line finishes, such as `size_t` alone, or a caption such as `Output`.
  return !/^[(,]$/.test(last) && (following?.kind === "directive" || TYPE_KEYWORDS.has(following?.text ?? ""));
}

/** What may follow a closing brace within one declaration: `*List;`, `, w[] = {2};`, the end of `f(T t = {})`, or the body after `: n{n}`. */
const AFTER_BRACE = /^(?:\)|\*+ ?\w+ ?[;,]|[,{](?:[^"`]*[;,{}])?\s*$)/;

/** Room for a function's header, with a comment on each parameter. */
const HEADER_WINDOW = 1200;

/**
 * Whether a function's definition begins at `at`. Its first line alone may read as a sentence, as zlib's
 * `local block_state deflate_huff(s, flush)` does.
 */
function beginsDefinition(text: string, at: number): boolean {
  const window = text.slice(at, at + HEADER_WINDOW);
  const name = window.includes("{") && /^(?:\w+[ \t*]+)+(\w+) ?\(/.exec(window)?.[1];
  const [piece] = name ? outline(tokenize(window)) : [];
  if (piece?.kind !== "function" || piece.name !== name) return false;
  const { tokens, nameAt, bodyAt } = piece;
  if (nameAt + 1 !== tokens.findIndex(({ text }) => text === "(")) return false;
  return closingBracket(tokens, nameAt + 1) === bodyAt - 1 || tokens[bodyAt - 1]?.text === ";";
}

/** Only this many characters of a line are judged, so that one very long line takes linear time. */
const LINE_WINDOW = 400;
/** How many unclosed comments are recovered from. Each costs a search to the end of the text. */
const MAX_STRAY_COMMENTS = 16;

/**
 * The stretches of C in a reply, one per fenced block or run of unfenced text, with sentences left out. Fences only
 * divide the text: which of them open and which close is not trusted, since models drop either one. With
 * `sentencesDivide`, so does each sentence.
 */
export function codeBlocks(text: string, sentencesDivide = false): string[] {
  const blocks: string[] = [];
  let [block, from, depth, inPiece, lineEnd, strays] = ["", 0, 0, false, -1, 0];
  const skip = (start: number, end: number): number => {
    block += text.slice(from, start);
    from = end;
    return end;
  };

  let [at, previous] = [0, ""];
  for (let token = nextToken(text, 0); token; token = nextToken(text, at)) {
    const fence = fenceAt(text, token.start, inPiece);
    if (fence) {
      const end = token.start + fence.length;
      at = skip(token.start, OTHER_LANGUAGE.test(fence) ? nextFence(text, end, fence.slice(0, 3)) : end);
      blocks.push(block);
      [block, depth, inPiece, previous] = ["", 0, false, ""];
      continue;
    }
    at = token.end;
    if (token.kind === "comment") {
      // An unclosed comment is part of a sentence, such as the path `src/*`. Go on from the next fence.
      const stray = depth === 0 && token.text.startsWith("/*") && !token.text.endsWith("*/");
      if (stray && strays++ < MAX_STRAY_COMMENTS) at = skip(token.start, nextFence(text, token.start));
      continue;
    }
    const attribute = !inPiece && token.text === "[" && ATTRIBUTE.exec(text.slice(token.start, at + LINE_WINDOW));
    if (attribute) {
      at = skip(token.start, token.start + attribute[0].length);
      continue;
    }
    const opensOldStyleBody = token.text === "{" && previous === ";";
    // A very long line that was judged to be code is judged again only near its end, to keep the time linear.
    if (!inPiece && !opensOldStyleBody && lineEnd - token.start < LINE_WINDOW) {
      if (lineEnd < token.start) lineEnd = endOfLine(text, token.start);
      const line = text.slice(token.start, Math.min(lineEnd, token.start + LINE_WINDOW));
      const prose =
        token.kind === "directive"
          ? !DIRECTIVE.test(token.text)
          : !(previous === "}" && AFTER_BRACE.test(line)) &&
            isProse(line, nextToken(text.slice(lineEnd, lineEnd + LINE_WINDOW), 0)) &&
            !beginsDefinition(text, token.start);
      if (prose) {
        const inline = text.slice(token.start + 1, lineEnd).search(/```|<code>/);
        at = skip(token.start, inline < 0 ? lineEnd : token.start + 1 + inline);
        if (sentencesDivide) {
          blocks.push(block);
          block = "";
        }
        continue;
      }
    }
    if (token.kind === "directive") continue;
    previous = token.text;
    if (token.text === "{") depth++;
    if (token.text === "}") depth = Math.max(0, depth - 1);
    inPiece = depth > 0 || (token.text !== "}" && token.text !== ";");
  }
  skip(text.length, text.length);
  return [...blocks, block].filter((code) => code.trim() !== "");
}

/** Code whose fence stands in a Markdown quotation, with `>` before each line. */
export function quotedCode(text: string): string[] {
  const depth = /^[ \t]*((?:> ?){1,8})[ \t]*(?:```|~~~)/m.exec(text)?.[1]?.replaceAll(" ", "").length;
  return depth ? codeBlocks(text.replace(new RegExp(`^[ \\t]*(?:> ?){1,${depth}}`, "gm"), "")) : [];
}

/** Code that shares its line with a sentence: in single backticks, or after a colon. */
export function inlineCode(text: string): string[] {
  const quoted = [...text.matchAll(/(?<!`)`([^`]+)`(?!`)/g)].map(([, code = ""]) => code);
  return [...quoted, text.slice(text.search(/: /) + 1)].flatMap((code) => codeBlocks(code));
}
