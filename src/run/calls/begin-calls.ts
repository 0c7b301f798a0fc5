import { shuffle } from "simple-statistics";
import { sha256 } from "../../base/digest.js";
import { Refusal } from "../../base/errors.js";
import { seededRandom } from "../../base/random.js";
import { levelsOf, modelsOf } from "../../plan/design.js";
import type { JudgeRunSpec, RefineRunSpec } from "../../plan/schema.js";
import { changesAnywhere, readObjects } from "../../registration/git.js";
import { registeredPrompt } from "../../registration/registered-files.js";
import { appendLog } from "../../study/log.js";
import { PATHS } from "../../study/paths.js";
import { armOutputs } from "../evidence/arms.js";
import { cellId } from "../evidence/evidence.js";
import { INPUTS, type ShownCode } from "../evidence/rows.js";
import { beginRun, type RunFolder, type RunParticulars, runPath, START_FILE } from "../evidence/run-folder.js";
import { commitRun, findRun, type OpenStudy, requireRefineRun } from "../open-study.js";
import { type PlannedCall, planCalls, totalWorstCaseUsd } from "./planned-call.js";
import { ablateTier } from "./refine-inputs.js";

/**
 * Returns the folder and the calls of a refine or judge run, and begins the run if need be. Its inputs are stored when
 * it begins, so a resumed run sends the same bytes even after memfloor is upgraded.
 */
export async function beginCalls(
  study: OpenStudy,
  name: string,
  spec: RefineRunSpec | JudgeRunSpec,
): Promise<{ run: RunFolder; calls: PlannedCall[] }> {
  const { root, record } = study;
  const prompt = await registeredPrompt(root, record, spec.prompt);
  const callsOn = (inputs: ShownCode[]): PlannedCall[] =>
    planCalls({ name, spec, seed: record.plan.seed, prompt }, inputs);
  const begun = findRun(root, name);
  if (begun) return { run: begun, calls: callsOn(INPUTS.read(begun.path)) };

  const { inputs, head } = await (spec.kind === "refine"
    ? refineInputs(study, name, spec)
    : judgeInputs(study, name, spec));
  const calls = callsOn(inputs);
  if (spec.kind === "refine" && spec.reexecutes) await assertSamePrompts(study, calls, spec.reexecutes);
  if (totalWorstCaseUsd(calls, modelsOf(record.plan, spec)) > 0) await assertNotPaidFor(study, name);
  const run = beginRun(root, { name, registration: record.digest, ...head }, INPUTS.format(inputs));
  appendLog(root, "run", `Run ${run.id} began.`, { run: run.id, registration: record.digest, calls: calls.length });
  await commitRun(root, run, "Begin");
  return { run, calls };
}

interface RunBeginning {
  inputs: ShownCode[];
  head: RunParticulars;
}

async function refineInputs({ record, readTier }: OpenStudy, name: string, spec: RefineRunSpec): Promise<RunBeginning> {
  const { plan } = record;
  const tiers = [];
  for (const tier of spec.tiers) {
    const ablated = ablateTier(plan.seed, spec, levelsOf(plan, spec, tier), await readTier(record, tier));
    const failed = ablated.manipulation.find(({ status }) => status === "fail");
    if (failed) {
      throw new Refusal(
        `Run ${name} makes no call: on ${tier}, the check of ${failed.condition} failed. ${failed.detail}`,
      );
    }
    tiers.push({ tier, ...ablated });
  }
  const manipulation = Object.fromEntries(tiers.map((ablated) => [ablated.tier, ablated.manipulation]));
  return { inputs: tiers.flatMap(({ inputs }) => inputs), head: { kind: "refine", manipulation } };
}

/** The judge sees code alone, in a shuffled order, so that no prose or fence can give the arm away. */
async function judgeInputs(study: OpenStudy, name: string, spec: JudgeRunSpec): Promise<RunBeginning> {
  const inputs = Array.from(
    armOutputs(await requireRefineRun(study, spec.of)),
    ({ cell, answer }): ShownCode => ({ ...cell, text: answer.kind === "code" ? answer.code : null }),
  );
  return { inputs: shuffle(inputs, seededRandom(study.record.plan.seed, name)), head: { kind: "judge" } };
}

async function assertSamePrompts(study: OpenStudy, calls: PlannedCall[], original: string): Promise<void> {
  const sent = new Map(
    (await requireRefineRun(study, original)).calls.map((call) => [cellId(call), call.promptDigest]),
  );
  const other = calls.find(({ id, request }) => sent.get(id) !== sha256(request.prompt));
  if (other || sent.size !== calls.length) {
    throw new Refusal(
      `This is no re-execution of ${original}: its prompts are not byte-identical (${other?.id ?? "some are missing"}). ` +
        'Give it a design of its own instead of "reexecutes".',
    );
  }
}

/** A run that was made on another branch, or on a detached HEAD, is not in the working copy but has been paid for. */
async function assertNotPaidFor({ root, history }: OpenStudy, name: string): Promise<void> {
  const found = await changesAnywhere(root, [`:(glob)${runPath(`[0-9][0-9][0-9][0-9]-${name}`)}/${START_FILE}`]);
  const blobs = found.map(({ blob }) => blob ?? "deleted");
  const starts = await readObjects(root, blobs);
  const earlier = found.find((_, index) => history.some(({ digest }) => starts[index]?.includes(digest)));
  if (earlier) {
    throw new Refusal(
      `Run ${name} began in commit ${earlier.commit.slice(0, 12)}, which is not behind HEAD, and making it here would pay twice. ` +
        `Merge it (git log --all --reflog -- ${PATHS.runs} lists its commits), or register the run under a new name.`,
    );
  }
}
