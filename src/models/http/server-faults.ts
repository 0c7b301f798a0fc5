import type { Reply, Usage } from "../model.js";

/** A reply as a response gives it. `model` is undefined where the server does not say what it ran. */
export interface ServedReply extends Omit<Reply, "model"> {
  model: string | undefined;
  /** Text that the server set apart as the model's reasoning. */
  reasoning?: string;
}

/** How tokenizers spell a space and a line end inside a token. A server has to turn them back. */
const TOKEN_MARKS = /[ĠĊ▁]/g;

/** Why a well-formed response is the server's fault and not the model's reply, if it is. */
export function faultIn({ text, stop, usage, reasoning }: ServedReply): string | undefined {
  const marks = text.match(TOKEN_MARKS)?.length ?? 0;
  if (marks > 2 && marks > text.split(" ").length) {
    return "The server sent the tokenizer's marks, such as Ġ and Ċ, in place of spaces and line ends.";
  }
  if (stop !== "end" || text.trim() !== "") return undefined;
  if (reasoning?.trim())
    return "The server put the whole reply in its reasoning field. Check its chat template and reasoning parser.";
  return text === "" && !usage?.output ? "The server sent no content, and counted no tokens." : undefined;
}

/** Every prompt has tokens, and so has any text. Counts that say otherwise are unknown, not free. */
export function credibleUsage({ text, usage }: ServedReply): Usage | null {
  return usage && usage.input > 0 && (usage.output > 0 || text === "") ? usage : null;
}
