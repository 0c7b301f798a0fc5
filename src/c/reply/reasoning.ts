import { nextToken } from "../tokens.js";

const REASONING = "think|thinking|thought|reasoning|reflection|scratchpad|analysis";
const REASONING_END = new RegExp(`(?<!")</(?:${REASONING})>|\\[/THINK\\]|<\\|channel\\|>final<\\|message\\|>`, "gi");
const REASONING_START = new RegExp(`^\\s*(?:<(?:${REASONING})>|\\[THINK\\]|<\\|channel\\|>analysis)`, "i");

/**
 * A reply less its reasoning, or null if the reasoning never ends. Only the closing tag is needed, because a chat
 * template may put the opening one into the prompt.
 */
export function afterReasoning(reply: string): string | null {
  let start = 0;
  for (const tag of reply.matchAll(REASONING_END)) {
    // Some models reason again after they have answered. A later closing tag with nothing after it is passed over.
    const end = tag.index + tag[0].length;
    if (start === 0 || nextToken(reply, end)) start = end;
  }
  const answer = reply.slice(start);
  const opened = answer.trim() === "" ? reply.search(new RegExp(`<(?:${REASONING})>`, "i")) : -1;
  if (opened > 0) return reply.slice(0, opened);
  return REASONING_START.test(answer) ? null : answer;
}
