import { join } from "node:path";
import { unique } from "../../base/collections.js";
import { MemfloorError } from "../../base/errors.js";
import { namesIn } from "../../base/folder.js";
import type { Standing } from "../../base/vocabulary.js";
import { passGate } from "../../registration/gate.js";
import { isSealed } from "../../registration/record.js";
import { readHistoryWithResults } from "../../run/evidence/late-records.js";
import { standingOfRun } from "../../run/evidence/run-design.js";
import { isFinished, listRuns, type Tally, tallyRun } from "../../run/evidence/run-folder.js";
import { committedUsd } from "../../run/vault/spending.js";
import { findVault } from "../../run/vault/vault.js";
import { PATHS } from "../../study/paths.js";
import { isUpToDate, lastAnalysis } from "../results/analysis-log.js";

export interface RunStatus extends Tally {
  name: string;
  id: string | null;
  /** `withdrawn` is an unfinished run that an amendment took out of the plan. */
  state: "planned" | "unfinished" | "finished" | "withdrawn";
  standing: Standing;
}

export interface StudyStatus {
  title: string | null;
  registered: boolean;
  registration: { digest: string; date: string; amendments: number } | null;
  /** Why `run` would refuse, or null if it would not. */
  gate: string | null;
  tiers: { name: string; sealed: boolean }[];
  runs: RunStatus[];
  budgetUsd: number;
  /** Spent or possibly billed by the study on any branch of this repository. The budget caps this. */
  committedUsd: number;
  /** The command that takes the study a step further. */
  next: string;
}

const NOT_BEGUN: Tally = { calls: 0, spentUsd: 0, possiblyBilled: [], committedUsd: 0 };

/** Where a study stands. It reads only, and runs nothing that the study names. */
export async function studyStatus(root: string): Promise<StudyStatus> {
  const gated = passGate(root).then(
    () => null,
    (error) => (error instanceof MemfloorError ? error.message : Promise.reject(error)),
  );
  const history = readHistoryWithResults(root);
  const current = history.at(-1);
  const folders = listRuns(root);
  const planned = Object.keys(current?.plan.runs ?? {});
  const runs = unique([...planned, ...folders.map(({ start }) => start.name)]).map((name): RunStatus => {
    const folder = folders.find(({ start }) => start.name === name);
    const stateIfUnfinished = planned.includes(name) ? "unfinished" : "withdrawn";
    return {
      name,
      id: folder?.id ?? null,
      state: folder ? (folder.end ? "finished" : stateIfUnfinished) : "planned",
      standing: standingOfRun(history, name, folder?.end?.registration),
      ...(folder ? tallyRun(folder) : NOT_BEGUN),
    };
  });
  const tiers = current
    ? Object.keys(current.plan.tiers).map((name) => ({ name, sealed: isSealed(current, name) }))
    : [];
  const analysis = lastAnalysis(root);
  const gate = await gated;
  const steps: [due: boolean, command: string][] = [
    [!current, "register"],
    [gate !== null, "verify"],
    [tiers.some(({ sealed }) => !sealed), "corpus seal"],
    [runs.some(({ state }) => state === "planned" || state === "unfinished"), "run"],
    [!analysis || !isUpToDate(analysis, { history, runs: folders.filter(isFinished) }), "analyze"],
    [namesIn(join(root, PATHS.analysis)).length === 0, "figures"],
  ];
  return {
    title: current?.plan.title ?? null,
    registered: current !== undefined,
    registration: current ? { digest: current.digest, date: current.date, amendments: history.length - 1 } : null,
    gate,
    tiers,
    runs,
    budgetUsd: current?.plan.budget_usd ?? 0,
    committedUsd: committedUsd(root, findVault(root)),
    next: `memfloor ${steps.find(([due]) => due)?.[1] ?? "verify"}`,
  };
}
