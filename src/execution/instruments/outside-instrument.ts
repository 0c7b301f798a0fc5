import pLimit from "p-limit";
import * as z from "zod";
import { present } from "../../base/collections.js";
import { messageOf, ToolError } from "../../base/errors.js";
import { readFunctions } from "../../c/functions.js";
import { requireTest } from "../../corpus/item.js";
import { openCommand } from "../../models/clients/command.js";
import { answerOf, type Candidate, type ExecutionOptions, type Grade } from "../candidate.js";
import { NO_CODE } from "../verdict-on.js";
import type { InstrumentSpec } from "./instrument-spec.js";

const AT_ONCE = 2;

const printedGrade = z.object({
  score: z.number().min(0).max(1).nullable(),
  detail: z.string().max(2000).optional(),
  counterexample: z.string().max(2000).optional(),
});

/** Runs the command once per candidate, with one JSON object on its standard input. It is not told the arm. */
export async function gradeByCommand(
  { command, timeout_s }: Extract<InstrumentSpec, { kind: "command" }>,
  candidates: readonly Candidate[],
  options: ExecutionOptions & { seed: number },
  onDone: () => void,
): Promise<Grade[]> {
  const program = openCommand({ command, timeout_s, input: "code", keys_env: [] }, options);

  async function grade(candidate: Candidate): Promise<Grade> {
    const answer = answerOf(candidate);
    if (answer.kind === "none") return { score: 0, detail: NO_CODE[answer.why] };
    const { level } = candidate;
    const item = requireTest(candidate.item);
    const { start, end } = present(readFunctions(item.source).find(({ name }) => name === item.target));
    const request = JSON.stringify({
      format: 1,
      level,
      reference: { name: item.target, function: item.source.slice(start, end), file: item.source },
      candidate: {
        name: answer.target.name,
        function: answer.code.slice(answer.target.start, answer.target.end),
        file: answer.code,
      },
    });
    const attempt = await program.call({ prompt: request, code: request, seed: options.seed });
    const place = `${item.tier}/${item.id} at ${level}`;
    if (attempt.kind === "failure") {
      if (attempt.failure.cause === "transient") return { score: null, detail: `no answer within ${timeout_s} s` };
      throw new ToolError(`The instrument failed on ${place}. ${attempt.failure.message}`);
    }
    try {
      return printedGrade.parse(JSON.parse(attempt.reply.text));
    } catch (error) {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new ToolError(`On ${place}, ${command.join(" ")} did not print {"score": <0 to 1, or null>}: ${cause}`);
    }
  }

  const limit = pLimit(AT_ONCE);
  try {
    return await limit.map(candidates, (candidate) => grade(candidate).finally(onDone));
  } finally {
    limit.clearQueue();
  }
}
