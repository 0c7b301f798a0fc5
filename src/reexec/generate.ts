import { present, range } from "../base/collections.js";
import { sha256 } from "../base/digest.js";
import type { Progress } from "../base/progress.js";
import { completeCalls } from "../run/calls/complete-calls.js";
import type { ReplySource } from "./model.js";
import type { SavedRow } from "./saved.js";

export interface Generation extends ReplySource {
  /** By row of the whole test set. */
  prompts: readonly string[];
  repeats: number;
  budgetUsd: number;
  /** Where each reply is stored as it arrives. */
  folder: string;
  cwd: string;
  progress: Progress;
  signal: AbortSignal | undefined;
}

/** The rows with the model's replies in `output` (the first repeat, as upstream saves it) and `outputs` (all). */
export async function generate(rows: readonly SavedRow[], generation: Generation): Promise<SavedRow[]> {
  const { spec, identity, instance, prompts, repeats, ...job } = generation;
  const settings = sha256(JSON.stringify([identity, instance]));
  const calls = rows.map(({ stamp: { row } }) =>
    range(repeats).map((repeat) => {
      const prompt = present(prompts[row]);
      const id = `${row}/${repeat}/${sha256(settings + prompt).slice(0, 32)}`;
      const seed = Number.parseInt(sha256(`${row}/${repeat}`).slice(0, 7), 16);
      return { id, model: "model", request: { prompt, code: prompt, seed } };
    }),
  );
  const replies = await completeCalls({ ...job, calls: calls.flat(), models: { model: spec }, label: "Generating" });
  return rows.map(({ row, stamp }, index) => {
    const own = present(calls[index]).map(({ id }) => present(replies.get(id)));
    const outputs = own.map(({ text }) => text);
    const added = {
      output: outputs[0],
      outputs: repeats > 1 ? outputs : undefined,
      stops: own.map(({ stop }) => stop),
    };
    return { stamp, row: { ...row, fields: { ...row.fields, ...added } } };
  });
}
