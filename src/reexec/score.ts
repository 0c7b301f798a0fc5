import { setImmediate } from "node:timers/promises";
import { groupBy, present, unique } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import { memoized } from "../base/memoized.js";
import type { Progress } from "../base/progress.js";
import { fieldText, type TestRow } from "../corpus/test-set.js";
import { type Engine, inSlices } from "../execution/engine.js";
import { defaultVerdict } from "./default-verdict.js";
import { type Fixture, fixtures } from "./fixture.js";
import type { Settings } from "./options.js";
import { inputField } from "./pipelines.js";
import type { SavedRow, Score } from "./saved.js";
import { passingStub, referenceFailure } from "./test-checks.js";
import { upstreamVerdict } from "./upstream-verdict.js";

/** A row's candidates, one for each repeat. */
export function candidatesOf(row: TestRow, field: string | undefined): string[] {
  const { outputs, output } = row.fields;
  if (field !== undefined) return [fieldText(row, field)];
  if (output === undefined) {
    throw new InputError(
      `${row.place} has no "output". Give --model_path to generate replies, or --candidate <field>.`,
    );
  }
  // A generation that failed is often saved as null.
  if (output === null) return [""];
  // An `output` that was edited since is what the user means to score.
  const repeated = Array.isArray(outputs) && outputs[0] === output && outputs.every((text) => typeof text === "string");
  return repeated ? outputs : [fieldText(row, "output")];
}

/**
 * Rows with the same headers share gcc processes, so they start in the same turn of the event loop. Each such group has
 * its own turn, which sets gcc to work on the first while the rest are still being read.
 */
function takingTurns(): (row: TestRow) => Promise<void> {
  let last = Promise.resolve();
  return memoized(
    ({ dependencies, source, test }) =>
      unique(`${dependencies}${source}${test}`.match(/<\w+\.h>/g) ?? [])
        .sort()
        .join(),
    (_row: TestRow) => {
      last = last.then(() => setImmediate());
      return last;
    },
  );
}

/** Gives each row its verdicts, and what was found out about its test. */
export async function scoreRows(
  engine: Engine,
  rows: readonly SavedRow[],
  { candidate, decompiler, upstream: upstreamOnly, timeout }: Settings,
  progress: Progress,
): Promise<SavedRow[]> {
  const fixtureOf = fixtures(Math.round(timeout * 1000));
  const stubOf = memoized(
    (fixture) => fixture,
    (fixture: Fixture) => passingStub(engine, fixture),
  );
  const turnOf = takingTurns();
  const trials = rows.flatMap(({ row }) => candidatesOf(row, candidate).map((text) => ({ row, text })));
  const results = await inSlices(
    trials,
    async ({ row, text }) => {
      await turnOf(row);
      const fixture = fixtureOf(row);
      const input = row.fields[inputField(row, decompiler)];
      const [upstream, own, stub] = await Promise.all([
        upstreamVerdict(engine, fixture, text),
        upstreamOnly ? undefined : defaultVerdict(engine, fixture, text, typeof input === "string" ? input : undefined),
        upstreamOnly ? undefined : stubOf(fixture),
      ]);
      return { row, fixture, upstream, verdict: own ?? upstream, stub };
    },
    (done) => progress.advance("Scoring", done, trials.length),
  );

  const neverPassed = [...groupBy(results, ({ fixture }) => fixture)]
    .filter(([, own]) => !own.some(({ verdict }) => verdict.passed))
    .map(([fixture]) => fixture);
  const failures = new Map(
    await inSlices(neverPassed, async (fixture) => [fixture, await referenceFailure(engine, fixture)] as const),
  );

  const byRow = groupBy(results, ({ row }) => row);
  return rows.map(({ row, stamp }) => {
    const own = present(byRow.get(row));
    const score: Score = {
      rules: upstreamOnly ? "upstream" : "default",
      sandboxed: engine.sandbox.sandboxed,
      timeout,
      verdicts: own.map(({ verdict }) => verdict),
      upstream: own.map(({ upstream }) => upstream),
      truncated: candidate === undefined ? [row.fields.stops].flat().filter((stop) => stop === "length").length : 0,
      stub: own[0]?.stub,
      reference_failure: failures.get(fixtureOf(row)),
    };
    return { row, stamp: { ...stamp, score } };
  });
}
