import { Refusal } from "../../base/errors.js";
import { originFinder, precedes } from "../../registration/git.js";
import { registrationOf } from "../../registration/history.js";
import { readHistoryWithResults } from "../../run/evidence/late-records.js";
import { END_FILE, listRuns, runPath, START_FILE } from "../../run/evidence/run-folder.js";
import { PATHS } from "../../study/paths.js";
import { Unknowable } from "./unknowable.js";

/**
 * Checks, by commit ancestry, that each record follows the one before, that each run follows its record, and that no
 * record leaves out a run that had finished before it.
 */
export async function checkOrder(root: string): Promise<string> {
  const originOf = await originFinder(root, [PATHS.record, `${PATHS.amendments}/*`, `${runPath("*")}/*.json`]);
  const commitOf = (path: string): string | undefined => originOf(path)?.commit;
  const unknown: string[] = [];
  const assertBefore = async (earlier: string, later: string): Promise<void> => {
    const [first, second] = [commitOf(earlier), commitOf(later)];
    if (!first || !second) unknown.push(`${first ? later : earlier} is not committed.`);
    else if (first === second) unknown.push(`${earlier} and ${later} came in one commit, as after a squash.`);
    else if (!(await precedes(root, first, second))) throw new Refusal(`${later} was not committed after ${earlier}.`);
  };

  const history = readHistoryWithResults(root);
  const runs = listRuns(root);
  for (const [index, record] of history.entries()) {
    const previous = history[index - 1];
    if (previous) await assertBefore(previous.path, record.path);
    for (const { id } of runs.filter((run) => run.end && !record.runs.includes(run.id))) {
      await assertBefore(record.path, `${runPath(id)}/${END_FILE}`);
    }
  }
  for (const { id, start } of runs) {
    await assertBefore(registrationOf(history, start.registration, id).path, `${runPath(id)}/${START_FILE}`);
  }
  if (unknown[0]) throw new Unknowable(unknown[0]);
  return "Each record was committed before the runs that it gates, and lists the runs that came before it.";
}
