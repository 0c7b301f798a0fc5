import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { numbersOf } from "../../analysis/produce.js";
import { scoreStudy } from "../../analysis/study.js";
import { unique } from "../../base/collections.js";
import { sha256, shortDigest } from "../../base/digest.js";
import { MemfloorError, Refusal, ToolError } from "../../base/errors.js";
import { firstFew } from "../../base/first-few.js";
import { readIfPresent } from "../../base/folder.js";
import { type Progress, silent } from "../../base/progress.js";
import type { NumberMap } from "../../numbers/entry.js";
import { formatNumbers } from "../../numbers/format.js";
import { readNumbers } from "../../numbers/parse.js";
import { committedHistory, unregisteredChanges } from "../../registration/gate.js";
import { NoHistory } from "../../registration/git.js";
import { currentRegistration, readHistory, registrationOf } from "../../registration/history.js";
import { listDifferences } from "../../registration/manifest.js";
import { registeredPrompt } from "../../registration/registered-files.js";
import { renderReport } from "../../report/render.js";
import { planCalls } from "../../run/calls/plan-calls.js";
import { loadEvidence } from "../../run/evidence/load-evidence.js";
import { INPUTS } from "../../run/evidence/rows.js";
import { checkRun, isFinished, listRuns } from "../../run/evidence/run-folder.js";
import { readLedger } from "../../run/ledger/state.js";
import { PATHS } from "../../study/paths.js";
import { loggedCorrections } from "../results/analysis-log.js";
import { numberMap, pairsCsv } from "../results/analyze.js";
import { checkOrder, Unknowable } from "./order.js";

export interface Verification {
  name: string;
  /** `unchecked`: a tool, the history or an earlier link is missing. `absent`: the study has no such part yet. */
  status: "pass" | "fail" | "unchecked" | "absent";
  detail: string;
}

const MOST_KEYS = 10;

/** Checks the whole chain, from registration to figures. It writes nothing to the study and runs nothing that it names. */
export async function verify(root: string, progress: Progress = silent): Promise<Verification[]> {
  const checks: Verification[] = [];
  const check = async (name: string, work: () => string | Promise<string>, needs?: string): Promise<void> => {
    if (needs && !existsSync(join(root, needs))) {
      checks.push({ name, status: "absent", detail: `${needs} does not exist yet.` });
      return;
    }
    try {
      checks.push({ name, status: "pass", detail: await work() });
    } catch (error) {
      if (!(error instanceof MemfloorError || error instanceof Unknowable)) throw error;
      const unchecked = [ToolError, NoHistory, Unknowable].some((kind) => error instanceof kind);
      checks.push({ name, status: unchecked ? "unchecked" : "fail", detail: error.message });
    }
  };
  await check("hashes", () => checkHashes(root));
  await check(
    "history",
    async () => `${(await committedHistory(root)).length} records, and no record or run was rewritten.`,
  );
  await check("order", () => checkOrder(root));
  await check("runs", () => checkRuns(root));
  const sound = checks.at(-1)?.status === "pass";
  await check(
    "numbers",
    () => (sound ? checkNumbers(root, progress) : Promise.reject(new Unknowable("It rests on the runs."))),
    PATHS.numbers,
  );
  await check("analysis", () => checkAnalysis(root), PATHS.analysis);
  return checks;
}

function checkHashes(root: string): string {
  const current = currentRegistration(readHistory(root));
  const changes = unregisteredChanges(root, current);
  if (changes.length > 0) throw new Refusal(`The study differs from its registration:\n${listDifferences(changes)}`);
  return `The plan, the prompts and the corpus are those of record ${shortDigest(current.digest)}.`;
}

async function checkRuns(root: string): Promise<string> {
  const history = readHistory(root);
  const finished = listRuns(root).filter(isFinished);
  for (const run of finished) {
    checkRun(run);
    const record = registrationOf(history, run.end.registration, run.id);
    const { name } = run.start;
    const spec = record.plan.runs[name];
    if (!spec || spec.kind === "execute") continue;
    const prompt = await registeredPrompt(root, record, spec.prompt);
    const { replies } = readLedger(run.path);
    const calls = planCalls({ name, spec, seed: record.plan.seed, prompt }, INPUTS.read(run.path));
    const other = calls.find(({ id, request }) => replies.get(id)?.prompt !== sha256(request.prompt));
    if (other) throw new Refusal(`Run ${run.id} has no reply to the registered prompt for ${other.id}.`);
  }
  return `${finished.length} finished runs match their digests and their registered prompts.`;
}

function describeChanges(stored: NumberMap, computed: NumberMap): string {
  const [before, after] = [stored, computed].map(({ entries }) => new Map(entries.map((entry) => [entry.key, entry])));
  const keys = unique([...stored.entries, ...computed.entries].map(({ key }) => key));
  const lines = keys.flatMap((key) => {
    const [was, is] = [before?.get(key), after?.get(key)];
    if (!was || !is) return [`  ${key}: ${was ? "no producer gives it" : "missing"}`];
    if (was.value !== is.value)
      return [`  ${key}: ${JSON.stringify(was.value)}, but the runs give ${JSON.stringify(is.value)}`];
    return isDeepStrictEqual(was, is) ? [] : [`  ${key}: its n or its provenance differs`];
  });
  return firstFew(lines, MOST_KEYS).join("\n") || "  its values agree, but its other text was edited";
}

async function checkNumbers(root: string, progress: Progress): Promise<string> {
  const study = await scoreStudy(await loadEvidence(root), progress);
  const map = numberMap(study, numbersOf(study, progress), loggedCorrections(root));
  const mend = "Write it again with: memfloor analyze";
  if (readIfPresent(join(root, PATHS.numbers))?.toString() !== formatNumbers(map)) {
    throw new Refusal(
      `${PATHS.numbers} does not recompute:\n${describeChanges(readNumbers(join(root, PATHS.numbers)), map)}\n${mend}`,
    );
  }
  const pairs = readIfPresent(join(root, PATHS.pairs))?.toString();
  if (pairs !== undefined && pairs !== pairsCsv(study)) throw new Refusal(`${PATHS.pairs} does not recompute. ${mend}`);
  return `All ${map.entries.length} values recompute exactly.`;
}

async function checkAnalysis(root: string): Promise<string> {
  const { files } = await renderReport(readNumbers(join(root, PATHS.numbers)));
  const stale = [...files].flatMap(([name, content]) => {
    const path = `${PATHS.analysis}/${name}`;
    const stored = readIfPresent(join(root, path));
    return stored?.equals(Buffer.from(content)) ? [] : [{ path, state: stored ? "changed" : "missing" } as const];
  });
  if (stale.length > 0) {
    throw new Refusal(
      `These are not what ${PATHS.numbers} gives:\n${listDifferences(stale)}\nDraw them again with: memfloor figures`,
    );
  }
  return `All ${files.size} files redraw exactly from ${PATHS.numbers}.`;
}
