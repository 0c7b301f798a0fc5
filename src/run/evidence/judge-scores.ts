import { DIMENSIONS } from "../../base/vocabulary.js";
import { afterReasoning } from "../../c/reply/reasoning.js";
import type { Reply } from "../../models/model.js";
import type { JudgeScores } from "./evidence.js";
import { scoresSchema } from "./rows.js";

export const SCORES_JSON_SCHEMA = {
  type: "object",
  properties: Object.fromEntries(
    DIMENSIONS.map((dimension) => [dimension, { type: "integer", enum: [1, 2, 3, 4, 5] }]),
  ),
  required: [...DIMENSIONS],
  additionalProperties: false,
};

/** Reads the last JSON object in a judge's reply that has all four scores. Null if there is none, or one is out of range. */
export function readScores({ text, stop }: Reply): JudgeScores | null {
  if (stop !== "end") return null;
  const answer = afterReasoning(text) ?? "";
  for (const [object] of [...answer.matchAll(/\{[^{}]*\}/g)].reverse()) {
    const scoreOn = (name: string): string | undefined =>
      new RegExp(`"${name}"\\s*:\\s*"?(\\d+(?:\\.\\d+)?)"?\\s*[,}]`, "i").exec(object)?.[1];
    if (!DIMENSIONS.every(scoreOn)) continue;
    const scores = Object.fromEntries(DIMENSIONS.map((name) => [name, Number(scoreOn(name))]));
    return scoresSchema.safeParse(scores).data ?? null;
  }
  return null;
}
