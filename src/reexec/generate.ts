import { present, range } from "../base/collections.js";
import { sha256 } from "../base/digest.js";
import { InputError } from "../base/errors.js";
import { fieldText } from "../corpus/records.js";
import type { TestRow } from "../corpus/test-set.js";
import { completeCalls } from "../run/calls/complete-calls.js";
import { generatorOf } from "./model.js";
import type { ReexecSettings } from "./options.js";
import { inputField, inputWarning, pipelineOf, promptOf } from "./pipelines.js";
import type { CandidateSource, ReexecContext } from "./reexec.js";
import type { SavedRow } from "./saved.js";

/** A model as the source of candidates. Rows get its replies in `output` (the first, as upstream) and `outputs` (all). */
export function modelSource(
  all: TestRow[],
  model: string,
  settings: ReexecSettings,
  { cwd, progress, whileGenerating }: Required<ReexecContext>,
): CandidateSource {
  const { decompiler, repeat: repeats = 1, budget_usd: budgetUsd = 0 } = settings;
  const pipeline = pipelineOf(settings, present(all[0]));
  const prompts = all.map((row) => promptOf(pipeline, row, decompiler));
  const { spec, identity, instance } = generatorOf(settings, model, pipeline, cwd);
  const inputs = all.map((row) => fieldText(row, inputField(row, decompiler)));
  const empty = all.find((_, at) => inputs[at]?.trim() === "");
  if (empty) {
    const filled = Object.entries(empty.fields).filter(
      ([name, text]) => /asm|pseudo/.test(name) && String(text ?? "").trim(),
    );
    const remedy =
      filled.length > 0
        ? ` Choose one that is filled with --decompiler: ${filled.map(([name]) => name).join(", ")}.`
        : "";
    throw new InputError(
      `${empty.place}: "${inputField(empty, decompiler)}" is empty, so the model would get no code.${remedy}`,
    );
  }
  const warning = inputWarning(model, inputs);
  if (warning) progress.notice(warning);

  async function supply(rows: readonly SavedRow[], output: string): Promise<SavedRow[]> {
    const folder = `${output}.calls`;
    progress.notice(`Using the prompt of upstream's ${pipeline} pipeline. Replies go to ${folder} as they come.`);
    const modelDigest = sha256(JSON.stringify([identity, instance]));
    const calls = rows.map(({ stamp: { row } }) =>
      range(repeats).map((repeat) => {
        const prompt = present(prompts[row]);
        const id = `${row}/${repeat}/${sha256(modelDigest + prompt).slice(0, 32)}`;
        const seed = Number.parseInt(sha256(`${row}/${repeat}`).slice(0, 7), 16);
        return { id, model: "model", request: { prompt, code: prompt, seed } };
      }),
    );
    const job = { calls: calls.flat(), models: { model: spec }, label: "Generating", budgetUsd, folder, cwd, progress };
    const budgetRemedy = "Raise --budget_usd, and run the same command again.";
    const replies = await whileGenerating((signal) => completeCalls({ ...job, budgetRemedy, signal }));
    return rows.map(({ row, stamp }, index) => {
      const own = present(calls[index]).map(({ id }) => present(replies.get(id)));
      const [texts, stops] = [own.map(({ text }) => text), own.map(({ stop }) => stop)];
      const fields = { ...row.fields, output: texts[0], outputs: repeats > 1 ? texts : undefined, stops };
      return { stamp, row: { ...row, fields } };
    });
  }
  return { identity: [identity, prompts], supply };
}
