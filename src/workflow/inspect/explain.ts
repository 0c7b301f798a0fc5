import { join } from "node:path";
import { CONTRASTS, type Contrast } from "../../ablation/catalog.js";
import { InputError } from "../../base/errors.js";
import { didYouMean } from "../../base/suggest.js";
import { RAW_ARM } from "../../base/vocabulary.js";
import type { Entry } from "../../numbers/entry.js";
import { ALL, FAMILIES, splitKey } from "../../numbers/keys.js";
import { readNumbers } from "../../numbers/parse.js";
import { changesTo } from "../../registration/git.js";
import { NoHistory } from "../../registration/git-process.js";
import type { Registration } from "../../registration/record.js";
import { askedCells, type Cell, cellId } from "../../run/evidence/evidence.js";
import { readHistoryWithResults } from "../../run/evidence/late-records.js";
import { EXECUTIONS, INPUTS, RATINGS } from "../../run/evidence/rows.js";
import { listRuns, type RunFolder, runPath } from "../../run/evidence/run-folder.js";
import { ledgerLines } from "../../run/ledger/state.js";
import { PATHS } from "../../study/paths.js";

export interface Explanation extends Entry {
  meaning: string;
  /** For each run behind the number: the calls or candidates that it covers, and the file and line of each. */
  evidence: { run: string; registration: string | null; calls: { call: string; at: string }[] }[];
  /** The chain of records, with the commit that added each. */
  registrations: (Pick<Registration, "path" | "digest" | "kind" | "reason" | "runs"> & { commit: string | null })[];
}

/** Walks one number of NUMBERS.md back to its producer, runs, calls and registration. */
export async function explain(root: string, key: string): Promise<Explanation> {
  const { entries } = readNumbers(join(root, PATHS.numbers));
  const entry = entries.find((candidate) => candidate.key === key);
  if (!entry) {
    const keys = entries.map((known) => known.key);
    throw new InputError(`${PATHS.numbers} has no key "${key}". ${didYouMean(key, keys)}`);
  }
  const split = splitKey(key);
  const history = readHistoryWithResults(root);
  const changes = await changesTo(root, [PATHS.record, PATHS.amendments]).catch((error) =>
    error instanceof NoHistory ? [] : Promise.reject(error),
  );
  const isCovered = cellFilter(split?.place ?? {}, history.at(-1));
  const evidence = listRuns(root)
    .filter(({ id }) => entry.runs.includes(id))
    .map((run) => {
      const record = history.find(({ digest }) => digest === run.end?.registration);
      const calls = storedCells(run, record).flatMap(({ cell, at }) =>
        isCovered(cell) ? [{ call: cellId(cell), at: `${runPath(run.id)}/${at}` }] : [],
      );
      return { run: run.id, registration: record?.path ?? null, calls };
    });
  return {
    ...entry,
    meaning: split ? `${FAMILIES[split.family].meaning} ${split.about.meaning}` : "",
    evidence,
    registrations: history.map(({ path, digest, kind, reason, runs }) => {
      const commit = changes.find((change) => change.path === path)?.commit ?? null;
      return { path, digest, kind, reason, runs, commit };
    }),
  };
}

/** Picks the cells that a key is about. The raw arm's cells always count, since each refiner is compared with them. */
function cellFilter(place: Record<string, string>, record: Registration | undefined): (cell: Cell) => boolean {
  const hypothesis = record?.plan.hypotheses[place.hypothesis ?? ""];
  const given = (...values: (string | undefined)[]): string[] =>
    values.flatMap((value) => (value && value !== ALL ? [value] : []));
  const contrast = place.contrast ?? place.quantity ?? hypothesis?.contrast;
  const contrasted = contrast === undefined ? [] : (CONTRASTS[contrast as Contrast] ?? ["intact"]);
  const wanted = {
    arm: given(place.arm, place.refiner, place["other-refiner"], hypothesis?.refiner, hypothesis?.against?.refiner),
    tier: given(place.tier, place.next, place["other-tier"], ...(hypothesis?.tiers ?? []), hypothesis?.against?.tier),
    level: given(place.level, place["other-level"], hypothesis?.level, hypothesis?.against?.level),
    condition: given(place.condition, ...contrasted),
  };
  const fits = (cell: Cell, part: keyof typeof wanted): boolean =>
    wanted[part].length === 0 || wanted[part].includes(cell[part]);
  return (cell) =>
    fits(cell, "tier") &&
    fits(cell, "level") &&
    (cell.arm === RAW_ARM || (fits(cell, "arm") && fits(cell, "condition")));
}

/** Each cell of a run, with the `file:line` that holds its reply or result. */
function storedCells({ path, start }: RunFolder, record: Registration | undefined): { cell: Cell; at: string }[] {
  const spec = record?.plan.runs[start.name];
  if (!spec || spec.kind === "execute") {
    const file = start.kind === "ratings" ? RATINGS : EXECUTIONS;
    return file.read(path).map((cell, index) => ({ cell, at: `${file.name}:${index + 2}` }));
  }
  const places = new Map<string, string>();
  for (const { line, segment, number } of ledgerLines(path)) {
    if (line.event === "reply") places.set(line.call, `${segment}:${number}`);
  }
  return askedCells(spec, INPUTS.read(path)).map(({ cell }) => ({ cell, at: places.get(cellId(cell)) ?? "" }));
}
