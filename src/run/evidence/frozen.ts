import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../base/errors.js";
import type { Registration, RegistrationRecord } from "../../registration/record.js";
import { readLedger } from "../ledger/state.js";
import { runDesign } from "./run-design.js";
import { listRuns, type RunFolder } from "./run-folder.js";

/**
 * Refuses an amendment that changes the design of a run that has begun, since its stored results would then be
 * mislabelled. Three changes are allowed: mending a model that has not answered yet, taking an unfinished run out of
 * the plan, and changing the tiers of a finished run, whose results keep the items that they were made on.
 */
export function assertEvidenceStands(
  root: string,
  history: readonly Registration[],
  next: Pick<RegistrationRecord, "plan" | "files">,
): void {
  for (const run of listRuns(root)) {
    const { name, kind } = run.start;
    const before = history.map((record) => runDesign(record, name)).findLast(Boolean);
    const after = runDesign(next, name);
    if (!after && (!run.end || kind === "ratings")) continue;
    if (!after || !before)
      throw new Refusal(`Run ${run.id} is finished. Its name stays in the plan, and with that run.`);
    const same = (part: "settings" | "prompt" | "tiers"): boolean => isDeepStrictEqual(before[part], after[part]);
    const model = Object.keys(before.models).find(
      (key) => !isDeepStrictEqual(before.models[key], after.models[key]) && hasAnswered(run, key),
    );
    const changed = [
      !same("settings") && "its settings or the seed",
      !same("prompt") && "its prompt",
      !same("tiers") && !run.end && "its tiers before it is finished",
      model && `the model ${model}`,
    ].find(Boolean);
    if (changed) {
      throw new Refusal(
        `Run ${run.id} has begun, so an amendment cannot change ${changed}. Put that back, and add what is new under a new name.`,
      );
    }
  }
}

function hasAnswered({ path, start, end }: RunFolder, model: string): boolean {
  if (end) return true;
  const { replies, batches } = readLedger(path);
  return (
    [...batches.values()].some((batch) => batch.model === model) ||
    [...replies.keys()].some((call) => start.kind === "judge" || call.startsWith(`${model}/`))
  );
}
