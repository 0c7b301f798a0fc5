import { isDeepStrictEqual } from "node:util";
import { attainabilityProblem } from "../analysis/hypotheses/attainability.js";
import { present } from "../base/collections.js";
import { InputError, Refusal } from "../base/errors.js";
import { type Progress, silent } from "../base/progress.js";
import { settingProblems } from "../models/model-spec.js";
import { modelsOf } from "../plan/design.js";
import type { Hypothesis } from "../plan/schema.js";
import { commitRecord, writeManifests } from "../registration/commit-record.js";
import { type Draft, readDraft } from "../registration/draft.js";
import { committedHistory, unregisteredChanges } from "../registration/gate.js";
import { assertCanCommit, commitPaths } from "../registration/git.js";
import { currentRegistration } from "../registration/history.js";
import { digestsOf, listDifferences } from "../registration/manifest.js";
import type { Registration } from "../registration/record.js";
import { isSealed } from "../registration/registered-files.js";
import { requirePrice } from "../run/calls/planned-call.js";
import { assertEvidenceStands } from "../run/evidence/frozen.js";
import { listRuns, mayHaveResults } from "../run/evidence/run-folder.js";
import { withStudyLock } from "../run/open-study.js";
import { appendLog } from "../study/log.js";
import { PATHS } from "../study/paths.js";
import { blockingChecks, preflightDraft } from "./preflight/preflight.js";

/** Commits the plan, its prompts and the hashes of every complete tier. A study registered as it stands is left alone. */
export function register(root: string, progress: Progress = silent): Promise<Registration> {
  return withDraft(root, (history, draft) => {
    const current = history.at(-1);
    if (!current) return addRecord(root, history, draft, "registration", draft.plan.title, progress);
    if (isDeepStrictEqual(current.files, digestsOf(draft.files))) return current;
    throw new Refusal('This study is registered already. Register a change with: memfloor amend --reason "<why>"');
  });
}

/** Commits a change to the plan, the prompts or the sealed tiers, with the runs that had results by then. */
export function amend(root: string, reason: string, progress: Progress = silent): Promise<Registration> {
  return withDraft(root, (history, draft) => {
    if (reason.trim() === "") throw new InputError('An amendment needs its reason: memfloor amend --reason "<why>"');
    if (isDeepStrictEqual(currentRegistration(history).files, digestsOf(draft.files))) {
      throw new Refusal("There is nothing to amend: the plan, the prompts and the corpus are as they were registered.");
    }
    return addRecord(root, history, draft, "amendment", reason.trim(), progress);
  });
}

/** Commits the hashes of each complete tier that is not yet sealed, and gives those tiers. */
export function sealCorpus(root: string, progress: Progress = silent): Promise<string[]> {
  return withDraft(root, async (history, draft) => {
    const current = history.at(-1);
    const changes = current ? unregisteredChanges(root, current) : [];
    if (changes.length > 0) {
      throw new Refusal(
        `What is registered has changed:\n${listDifferences(changes)}\nThat takes: memfloor amend --reason "<why>"`,
      );
    }
    const open = Object.keys(draft.plan.tiers).filter((tier) => !current || !isSealed(current, tier));
    const tiers = open.filter((tier) => draft.tiers.has(tier));
    if (tiers.length === 0) {
      if (open.length === 0) return [];
      throw new Refusal(
        `${open.join(", ")}: fewer items than the plan says. Add them, then run: memfloor corpus build`,
      );
    }
    const reason = `Sealed ${tiers.map((tier) => `${tier} (${draft.tiers.get(tier)?.length} items)`).join(", ")}.`;
    if (current) {
      await addRecord(root, history, draft, "seal", reason, progress);
    } else {
      const paths = writeManifests(root, draft);
      await commitPaths(root, [...paths, appendLog(root, "seal", reason)], `Seal the corpus\n\n${reason}\n`);
    }
    return tiers;
  });
}

function withDraft<T>(root: string, work: (history: Registration[], draft: Draft) => T | Promise<T>): Promise<T> {
  return withStudyLock(root, async () => {
    const draft = readDraft(root);
    await assertCanCommit(root);
    return work(await committedHistory(root), draft);
  });
}

async function addRecord(
  root: string,
  history: Registration[],
  draft: Draft,
  kind: Registration["kind"],
  reason: string,
  progress: Progress,
): Promise<Registration> {
  assertCallable(draft);
  assertAttainable(draft);
  assertEvidenceStands(root, history, { plan: draft.plan, files: digestsOf(draft.files) });
  const preflight = await preflightDraft(root, draft, progress);
  const blocking = blockingChecks(preflight);
  if (blocking.length > 0) {
    const failures = blocking.map(({ name, detail }) => `The ${name} check failed. ${detail}`);
    throw new Refusal(`${failures.join("\n")}\nNothing was registered.`);
  }
  const runs = listRuns(root)
    .filter(mayHaveResults)
    .map(({ id }) => id);
  // Preflight takes a while, and what is committed must be what was checked.
  if (!isDeepStrictEqual(digestsOf(readDraft(root).files), digestsOf(draft.files))) {
    throw new Refusal("The study changed while it was being checked. Nothing was registered: run this command again.");
  }
  return commitRecord(root, history, draft, { kind, reason, runs, preflight });
}

function assertCallable({ plan }: Draft): void {
  const models = new Map(
    Object.values(plan.runs).flatMap((run) => Object.entries(modelsOf(plan, run)).map(([name, spec]) => [spec, name])),
  );
  const problems = [...models].flatMap(([spec, name]) =>
    settingProblems(spec).map((problem) => `${PATHS.plan}: ${name}: ${problem}`),
  );
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  for (const [spec, name] of models) {
    const { input, output } = requirePrice(name, spec);
    if (input + output > 0 && plan.budget_usd === 0) {
      throw new InputError(`${PATHS.plan}: ${name} costs money, so budget_usd must say how much the study may spend.`);
    }
  }
}

/** The number of items that a hypothesis will have in a tier. */
function plannedSize({ plan, tiers }: Draft, name: string, { subset }: Hypothesis, tier: string): number {
  const whole = tiers.get(tier)?.length ?? plan.tiers[tier]?.items;
  if (whole === undefined) {
    throw new InputError(
      `${PATHS.plan}: hypothesis ${name} needs the planned size of ${tier}. Give that tier "items: <n>".`,
    );
  }
  if (subset === undefined) return whole;
  const rule = present(plan.subsets[subset]);
  return "first" in rule ? Math.min(whole, rule.first) : new Set(rule.items[tier]).size;
}

function assertAttainable(draft: Draft): void {
  for (const [name, rule] of Object.entries(draft.plan.subsets)) {
    for (const [tier, ids] of "items" in rule ? Object.entries(rule.items) : []) {
      const known = new Set(draft.tiers.get(tier)?.map(({ id }) => id) ?? ids);
      const stranger = ids.find((id) => !known.has(id));
      if (stranger)
        throw new InputError(`${PATHS.plan}: subset ${name} names "${stranger}", which is no item of ${tier}.`);
    }
  }
  for (const [name, hypothesis] of Object.entries(draft.plan.hypotheses)) {
    const problem = attainabilityProblem(
      hypothesis,
      hypothesis.tiers.map((tier) => plannedSize(draft, name, hypothesis, tier)),
    );
    if (problem) throw new Refusal(`Hypothesis ${name} cannot be registered: ${problem}`);
  }
}
