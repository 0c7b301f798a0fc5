import { isDeepStrictEqual } from "node:util";
import { unique } from "../../base/collections.js";
import { Refusal } from "../../base/errors.js";
import type { Registration } from "../../registration/record.js";
import { readLedger } from "../ledger/state.js";
import { type RecordedDesign, type RunDesign, runDesign, sameModel, sameScripts } from "./run-design.js";
import type { RunFolder } from "./run-folder.js";

/**
 * Refuses a record that changes the design of a run that has begun, since its stored results would then be mislabelled.
 * Three changes are allowed: mending a model that has not answered yet, taking an unfinished run out of the plan, and
 * changing the tiers of a finished run, whose results keep the items that they were made on.
 *
 * `next` is a new amendment, or the record in force, which a merge may have brought from a clone that knew of no run.
 * `elsewhere` finds a record that is not in `history`.
 */
export function assertEvidenceStands(
  runs: readonly RunFolder[],
  history: readonly Registration[],
  next: RecordedDesign,
  elsewhere: (digest: string) => RecordedDesign | undefined = () => undefined,
): void {
  for (const run of runs) {
    const { name, kind } = run.start;
    const designUnder = (digest: string | undefined): RunDesign | undefined => {
      const record = digest && (history.find((each) => each.digest === digest) ?? elsewhere(digest));
      // A ledger of 0.1.0 does not name its record.
      return record ? runDesign(record, name) : history.map((each) => runDesign(each, name)).findLast(Boolean);
    };
    const before = designUnder((run.end ?? run.start).registration);
    const after = runDesign(next, name);
    if (!after && (!run.end || kind === "ratings")) continue;
    if (!after || !before) {
      throw new Refusal(`Run ${run.id} is finished. Its name stays in the plan, and with that run.`);
    }
    const same = (part: "settings" | "prompt" | "tiers"): boolean => isDeepStrictEqual(before[part], after[part]);
    const [model] =
      answeredUnder(run, Object.keys(before.models)).find(
        ([key, digest]) => !sameModel(designUnder(digest), after, key),
      ) ?? [];
    const changed = [
      !same("settings") && "its settings or the seed",
      !same("prompt") && "its prompt",
      !same("tiers") && !run.end && "its tiers before it is finished",
      model && `the model ${model}, or its script`,
      kind === "execute" && !sameScripts(before.scripts, after.scripts) && "the script of an instrument",
    ].find(Boolean);
    if (changed) {
      throw new Refusal(
        `Run ${run.id} has begun, so an amendment cannot change ${changed}. Amend the plan to what the run was made ` +
          "under, and add what is new under a new name.",
      );
    }
  }
}

/** Each model that has answered a run or has a batch of it, with each record under which it did. */
function answeredUnder({ path, start, end }: RunFolder, models: string[]): [model: string, record?: string][] {
  if (end) return models.map((model) => [model, end.registration]);
  const { replies, batches } = readLedger(path);
  return models.flatMap((model) => {
    const answers = [
      ...[...replies].flatMap(([call, reply]) =>
        start.kind === "judge" || call.startsWith(`${model}/`) ? [reply] : [],
      ),
      ...[...batches.values()].filter((batch) => batch.model === model),
    ];
    return unique(answers.map(({ registration }) => registration)).map((record): [string, string?] => [model, record]);
  });
}
