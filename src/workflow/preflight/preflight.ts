import { ToolError } from "../../base/errors.js";
import { type Progress, silent } from "../../base/progress.js";
import { sortLevels } from "../../base/vocabulary.js";
import { levelsOf, refineRuns } from "../../plan/design.js";
import type { PreflightCheck } from "../../registration/record.js";
import type { WorkingCopy } from "../../registration/working-copy.js";
import { readCopyToRegister } from "../../run/pilot/without-piloted.js";
import type { CheckResult, PreflightInput } from "./check.js";
import { checkDraws, checkDuplicates, checkLeaks, checkLevels } from "./inputs.js";
import { checkApplicability, checkControlRefiners } from "./instruments.js";
import { checkSelfTests } from "./self-tests.js";

/** A step may make several checks. If its tool is missing, each of `names` is reported as skipped. */
type Step = [names: string[], check: (input: PreflightInput) => Promise<PreflightCheck[]>];

const single = (name: string, check: (input: PreflightInput) => CheckResult | Promise<CheckResult>): Step => [
  [name],
  async (input) => [{ name, ...(await check(input)) }],
];

const STEPS: Step[] = [
  single("manipulation", checkDraws),
  [["positive-control", "negative-control", "power", "calibration"], checkControlRefiners],
  single("harness", checkSelfTests),
  single("applicability", checkApplicability),
  single("leaks", checkLeaks),
  single("duplicates", checkDuplicates),
  [[], checkLevels],
];

/** Tests the instruments on the working copy's corpus. It calls no refiner or judge, and writes nothing to the study. */
export function preflight(root: string, progress: Progress = silent): Promise<PreflightCheck[]> {
  return runPreflight(root, readCopyToRegister(root), progress);
}

export async function runPreflight(root: string, copy: WorkingCopy, progress: Progress): Promise<PreflightCheck[]> {
  const { plan, leftOut } = copy;
  const tiers = [...copy.tiers].flatMap(([name, items]) => {
    const used = refineRuns(plan).flatMap(([, run]) => (run.tiers.includes(name) ? levelsOf(plan, run, name) : []));
    return used.length > 0 ? [{ name, items, levels: sortLevels(used) }] : [];
  });
  const checks: PreflightCheck[] = [];
  for (const [names, check] of STEPS) {
    const skipped = (detail: string): PreflightCheck[] => names.map((name) => ({ name, status: "skipped", detail }));
    try {
      checks.push(
        ...(tiers.length > 0
          ? await check({ root, plan, files: copy.files, tiers, leftOut, progress })
          : skipped("No run has items yet.")),
      );
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      checks.push(...skipped(error.message));
    }
  }
  return checks;
}

/** The failures that would leave a study's numbers meaningless. Other failures only qualify the verdicts. */
export function blockingChecks(checks: readonly PreflightCheck[]): PreflightCheck[] {
  return checks.filter(
    ({ name, status, advisory }) => status === "fail" && !advisory && (name === "manipulation" || name === "harness"),
  );
}
