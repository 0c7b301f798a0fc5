import * as z from "zod";
import { parseJson } from "../../base/json.js";
import { changesAnywhere, readObjects } from "../../registration/git.js";
import { type ResultsElsewhere, readHistoryWithResults } from "../evidence/late-records.js";
import { END_FILE, firstResultUnder, listRuns, mayHaveResults, runPath } from "../evidence/run-folder.js";
import { keptRuns } from "./kept-runs.js";
import { recordsUpTo } from "./vault.js";

/** A run with results, wherever it is. */
interface KnownResults {
  id: string;
  date: string;
  /** The digests of the records that were in force when its first result arrived. */
  records: string[];
}

const endSchema = z.object({ date: z.string(), registration: z.string(), firstResultUnder: z.string().optional() });

/**
 * The results that this repository holds outside runs/, and that came before a record which still passes for
 * pre-registered. It reads the vault and the git history, and writes nothing.
 */
export async function uncountedResults(root: string, vault: string | undefined): Promise<ResultsElsewhere[]> {
  const runs = listRuns(root);
  const history = readHistoryWithResults(root, runs);
  const digests = history.map(({ digest }) => digest);
  const known = keptRuns(vault).flatMap((run): KnownResults[] => {
    const first = firstResultUnder(run);
    return first === undefined ? [] : [{ id: run.id, date: run.start.date, records: recordsUpTo(vault, first) }];
  });
  if (history.length > 1) known.push(...(await finishedInGit(root, digests)));

  // What ran after this branch had its own first results, such as a run on an old checkout, cannot have shaped its plan.
  const [ownFirst] = runs.flatMap((run) => (mayHaveResults(run) ? [run.start.date] : [])).sort();
  const early = history.filter((record) => record.runs.length === 0);
  return known
    .filter(({ date }) => ownFirst === undefined || date < ownFirst)
    .map(({ id, records }) => ({
      format: 1 as const,
      run: id,
      before: early.map(({ digest }) => digest).filter((digest) => !records.includes(digest)),
    }))
    .filter(({ before }) => before.length > 0);
}

/** The runs that finished under one of these records, in any commit. The vault may not have met them yet. */
async function finishedInGit(root: string, digests: string[]): Promise<KnownResults[]> {
  const changes = (await changesAnywhere(root, [`:(glob)${runPath("*")}/${END_FILE}`])).filter(({ blob }) => blob);
  const contents = await readObjects(
    root,
    changes.map(({ blob }) => blob ?? ""),
  );
  return changes.flatMap(({ path }, index) => {
    const { data: end } = endSchema.safeParse(parseJson(String(contents[index])));
    const records = digests.slice(0, digests.indexOf(end?.firstResultUnder ?? end?.registration ?? "") + 1);
    return end && records.length > 0 ? [{ id: path.split("/")[1] ?? path, date: end.date, records }] : [];
  });
}
