import { mean } from "simple-statistics";
import { readAnswer, type Stop } from "../answer/answer.js";
import { groupBy, present } from "../base/collections.js";
import { memoized } from "../base/memoized.js";
import type { Progress } from "../base/progress.js";
import type { TestRow } from "../corpus/test-set.js";
import { type Engine, inSlices } from "../execution/engine.js";
import type { Verdict } from "../execution/verdict.js";
import { verdictOn } from "../execution/verdict-on.js";
import { outputsOf } from "../outputs/replies.js";
import { editSimilarity } from "../scoring/edit-similarity.js";
import type { ReexecSettings } from "./options.js";
import { inputField } from "./pipelines.js";
import { type RowTask, rowTasks } from "./row-task.js";
import type { RowScore, SavedRow } from "./saved.js";
import { passingStub, referenceFailure } from "./test-checks.js";
import { upstreamVerdict } from "./upstream-verdict.js";

/** Why the model stopped writing one of a row's replies. Only a file that memfloor generated says so. */
function stopOf({ fields }: TestRow, repeat: number): Stop {
  const stop: unknown = [fields.stops].flat()[repeat];
  return stop === "length" || stop === "refusal" || stop === "error" ? stop : "end";
}

/** Gives each row its verdicts, and what was found out about its test. */
export async function scoreRows(
  engine: Engine,
  rows: readonly SavedRow[],
  candidate: string | undefined,
  { decompiler, upstream: upstreamOnly, timeout }: ReexecSettings,
  progress: Progress,
): Promise<SavedRow[]> {
  const taskOf = rowTasks(Math.round(timeout * 1000));
  const stubOf = memoized(
    (task) => task,
    (task: RowTask) => passingStub(engine, task),
  );
  const replies = rows.flatMap(({ row }) =>
    outputsOf(row, candidate).map((text, repeat) => {
      return { row, text, stop: candidate === undefined ? stopOf(row, repeat) : "end" };
    }),
  );
  const referenceOf = memoized(
    (task) => task,
    (task: RowTask) => referenceFailure(engine, task),
  );
  const yetToFail = new Map([...groupBy(replies, ({ row }) => row.task)].map(([id, own]) => [id, own.length]));
  /** Once all of a task's replies have failed, its reference is tried at once, so that nothing is left for the end. */
  async function upstreamVerdictOf(row: TestRow, task: RowTask, text: string): Promise<Verdict> {
    const verdict = await upstreamVerdict(engine, task, text);
    if (!verdict.passed) yetToFail.set(row.task, present(yetToFail.get(row.task)) - 1);
    if (yetToFail.get(row.task) === 0) await referenceOf(task);
    return verdict;
  }

  const results = await inSlices(
    replies,
    async ({ row, ...reply }) => {
      const task = taskOf(row);
      const input = row.fields[inputField(row, decompiler)];
      const { name, reference, language } = task;
      const hint = { name, reference, language, input: typeof input === "string" ? input : undefined };
      const [upstream, own, stub] = await Promise.all([
        upstreamVerdictOf(row, task, reply.text),
        upstreamOnly ? undefined : verdictOn(engine, task, readAnswer(reply, hint)),
        upstreamOnly ? undefined : stubOf(task),
      ]);
      const similarity = editSimilarity(row.source, reply.text);
      return { row, task, ...reply, upstream, verdict: own ?? upstream, stub, similarity };
    },
    (done) => progress.advance("Scoring", done, replies.length),
  );

  const neverPassed = [...groupBy(results, ({ task }) => task)]
    .filter(([, own]) => !own.some(({ verdict }) => verdict.passed))
    .map(([task]) => task);
  const failures = new Map(await inSlices(neverPassed, async (task) => [task, await referenceOf(task)] as const));

  const byRow = groupBy(results, ({ row }) => row);
  return rows.map(({ row, stamp }) => {
    const own = present(byRow.get(row));
    const score: RowScore = {
      rules: upstreamOnly ? "upstream" : "default",
      sandboxed: engine.sandbox.sandboxed,
      timeout,
      verdicts: own.map(({ verdict }) => verdict),
      upstream: own.map(({ upstream }) => upstream),
      truncated: own.filter(({ stop }) => stop === "length").length,
      edit_similarity: mean(own.map(({ similarity }) => similarity)),
      stub: own[0]?.stub,
      reference_failure: failures.get(present(own[0]).task),
    };
    return { row, stamp: { ...stamp, score } };
  });
}
