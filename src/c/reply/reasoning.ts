import { type Definition, definitionsIn } from "../outline.js";
import { nextToken, replaceSpans, type Span, TYPE_KEYWORDS, tokenize } from "../tokens.js";
import { codeBlocks } from "./code-blocks.js";
import { isDriver } from "./target.js";

/** The name in a reasoning tag, with a vendor's affix if it has one: `think`, `seed:think`, `thought_process`, `think:opensource`. */
const WORD =
  "(?:[a-z]{1,20}[:_])?(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|analysis|monologue)(?::\\w{1,20}|_process)?";

/** What opens and what closes the reasoning, as each family's chat template writes it. */
const MARKERS: [opening: string, closing: string][] = [
  // DeepSeek, Qwen, GLM, Nemotron, Phi, EXAONE, Seed, MiniMax and most others
  [`<${WORD}>`, `(?<!")</${WORD}>`],
  // The same, escaped for HTML
  [`&lt;${WORD}&gt;`, `(?<!")&lt;/${WORD}&gt;`],
  // Mistral, Kimi, Kimi K3
  ["\\[THINK\\]", `\\[/${WORD}\\]`],
  ["◁think▷", "◁/think▷"],
  ["<\\|open\\|>think<\\|sep\\|>", "<\\|close\\|>think<\\|sep\\|>"],
  // Cohere's <|START_THINKING|>, OpenThinker's <|begin_of_thought|>, and <|think|> with <|/think|>
  [`<\\|(?:(?:start|begin)(?:_of)?_)?${WORD}\\|>`, `<\\|(?:/|end(?:_of)?_)${WORD}\\|>`],
  // Solar Open, MiniCPM, s1, MedGemma
  ["<\\|think\\|>", "<\\|begin\\|>assistant<\\|content\\|>"],
  ["<\\|thought_(?:start|begin)\\|>", "<\\|thought_end\\|>"],
  ["<\\|im_start\\|>think\\b", "<\\|im_start\\|>answer\\b"],
  ["<unused94>", "<unused95>"],
  // HyperCLOVA X, and what DeepSeek sometimes writes in place of `</think>`
  ["<\\|im_start\\|>assistant/think", "<\\|im_end\\|>\\s*<\\|im_start\\|>assistant\\n"],
  ["<｜begin▁of▁thinking｜>", "<｜end▁of▁thinking｜>"],
  // Gemma 4, Apertus, Inkling, Muse
  ["<\\|channel>thought", "<channel\\|>"],
  ["<\\|inner_prefix\\|>", "<\\|inner_suffix\\|>"],
  ["<\\|content_thinking\\|>", "<\\|content_text\\|>"],
  ["to=self(?:<\\|message\\|>)?", "(?:assistant|<\\|start\\|>assistant) to=user(?:<\\|message\\|>)?"],
  // gpt-oss, and the same from a server that strips special tokens
  ["<\\|channel\\|> ?analysis", "<\\|channel\\|> ?final ?(?:<\\|constrain\\|> ?\\w+)?<\\|message\\|>"],
  ["(?:assistant)?analysis(?=[a-z]{2})", "assistantfinal"],
  // Granite 3.2, Apriel
  ["Here(?: is|'s) my thought process:", "Here(?: is|'s) my response:"],
  ["Here are my reasoning steps:", "\\[BEGIN FINAL RESPONSE\\]"],
  // What `ollama run` and `llama-cli` print
  ["Thinking\\.{3}\\r?\\n", "\\.{3}done thinking\\."],
  ["\\[Start thinking\\]", "\\[End thinking\\]"],
];

/**
 * The reasoning of HuatuoGPT-o1, and as Open WebUI saves it. Their closing markers also occur in plain answers, so they
 * count only in a reply that begins with the opening one.
 */
const MARKDOWN_REASONING = /^\s*(?:## Thinking\s.*?## Final Response\b|<details type="reasoning".*?(?:<\/details>|$))/s;
/** Reasoning in a fence of its own, which may hold fenced drafts. */
const FENCED_REASONING =
  /^\s*`{3,}(?:think(?:ing)?|thoughts?|reasoning)\s(?:(?!```).|```\w(?:(?!```).)*```)*`{3,}(?![`\w])/is;

const OPENING = new RegExp(`^\\s*(?:<\\|\\w+\\|>\\w*\\s*)??(?:${MARKERS.map(([opening]) => opening).join("|")})`, "i");
const CLOSING = new RegExp(MARKERS.map(([, closing]) => closing).join("|"), "gi");

/** What a template puts around the answer: special tokens, and Granite's and Apriel's tags. It is left alone in a string. */
const WRAPPING =
  /(?<!")(?:<\|(?:open|close)\|>\w+<\|sep\|>|<\|\w+\|>|<\w+\|>|<\/?response>|\[END FINAL RESPONSE\])(?!")/g;

const TAG = new RegExp(`(?<!")<(/?)(${WORD})>`, "gi");

/** The outermost blocks such as `<analysis>...</analysis>`. */
function taggedBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  let open: RegExpExecArray | undefined;
  for (let tag = TAG.exec(text); tag; tag = TAG.exec(text)) {
    if (!tag[1]) open ??= tag;
    else if (open && open[2] === tag[2]) {
      blocks.push({ start: open.index, end: TAG.lastIndex });
      open = undefined;
    }
  }
  return blocks;
}

function lastFunctionIn(text: string): Definition | undefined {
  if (!text.includes("{")) return undefined;
  return codeBlocks(text)
    .flatMap((code) => definitionsIn(tokenize(code)))
    .findLast((definition) => !isDriver(definition));
}

/** A reply less the tagged blocks that follow its last function. They comment on the answer, and do not lead to it. */
function withoutCommentary(reply: string): string {
  const blocks = taggedBlocks(reply);
  const before = blocks.map(({ start }, at) => lastFunctionIn(reply.slice(blocks[at - 1]?.end, start)));
  const first = before.findLastIndex((definition) => definition !== undefined);
  if (!before[first]?.complete || lastFunctionIn(reply.slice(blocks.at(-1)?.end))) return reply;
  return replaceSpans(
    reply,
    blocks.slice(first).map((block) => ({ ...block, text: "\n" })),
  );
}

/** All that is left of Gemma 4's markers where a server strips special tokens. Nothing shows where the reasoning ends. */
const BARE_LABEL = /^\s*thought\n/;
/** Where the closing token stood, code may follow a sentence on its line: `That is right.int f(int n) {`. */
const BEFORE_GLUED_CODE = new RegExp(
  `(?<=[\\w)\`*][.!?])(?=#include|(?:${[...TYPE_KEYWORDS].join("|")}|\\w+_t)[ *]+\\w[^\\n;=]{0,80}\\()`,
  "g",
);

/** The reasoning and the answer together, if a reply has reasoning whose end is not marked. */
export function withUnmarkedReasoning(reply: string): string | undefined {
  return BARE_LABEL.test(reply) ? reply.replace(BARE_LABEL, "").replace(BEFORE_GLUED_CODE, "\n") : undefined;
}

/** Whether a comment that begins on the line of `at` is still open there. */
const isInComment = (text: string, at: number): boolean =>
  /(?:^|[\s;{}])\/(?:\/.*|\*(?:(?!\*\/).)*)$/.test(text.slice(Math.max(0, at - 200), at));

/**
 * A reply less its reasoning, or null if the reasoning never ends. Only the closing marker is needed, because a chat
 * template may put the opening one into the prompt.
 */
export function afterReasoning(text: string): string | null {
  const reply = withoutCommentary(text.replace(MARKDOWN_REASONING, "").replace(FENCED_REASONING, ""));
  let start = 0;
  // Not `matchAll`, which would copy this long pattern for every reply.
  for (let marker = CLOSING.exec(reply); marker; marker = CLOSING.exec(reply)) {
    if (isInComment(reply, marker.index) && !OPENING.test(reply.slice(start))) continue;
    // Some models reason again after they have answered. A later closing marker with nothing after it is passed over.
    const end = marker.index + marker[0].length;
    if (start === 0 || nextToken(reply, end)) start = end;
  }
  const answer = reply.slice(start);
  const opened = answer.trim() === "" ? reply.search(new RegExp(`<${WORD}>`, "i")) : -1;
  if (opened > 0) return reply.slice(0, opened);
  return OPENING.test(answer) ? null : answer.replace(WRAPPING, "\n");
}
