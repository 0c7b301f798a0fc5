import { present } from "../../base/collections.js";
import type { Level } from "../../base/vocabulary.js";
import { optimisationFlag } from "../../base/vocabulary.js";
import { readFunctions } from "../../c/functions.js";
import { renameIdentifiers } from "../../c/tokens.js";
import type { TestedItem } from "../../corpus/item.js";
import type { ExecutionOptions } from "../candidate.js";
import { type Engine, inSlices, withEngine } from "../engine.js";
import { FILLING_FLAGS } from "../gcc/program.js";
import { FILLS } from "../leftovers.js";
import { canReportZero, passingStubs, type Stub } from "../stubs.js";
import { programOf } from "../task.js";
import { type ItemTask, taskOfItem } from "./item-task.js";

export interface HarnessProblem {
  item: TestedItem;
  level?: Level;
  problem: string;
}

function stubsFor(task: ItemTask): Stub[] {
  const isVoid = task.reference?.kinds.result === "void";
  const stubs: Stub[] = isVoid ? ["does nothing"] : ["returns 0", "returns 1", "returns -1"];
  return [...stubs, "calls exit(0)", ...(canReportZero(task) ? (["reports zero results"] as const) : [])];
}

/**
 * Whether the test passes a function that calls the original once and then repeats that answer. Of all constants, this
 * is the likeliest to pass. It is not tried where the original could also write through a parameter.
 */
async function passesFirstAnswer(engine: Engine, task: ItemTask): Promise<boolean> {
  const unit = task.units.targetUnit;
  const { start, body, returnType, parameters } = present(readFunctions(unit).find(({ name }) => name === task.name));
  const onlyReads = parameters.every(({ type }) => !/[*[]/.test(type) || /^const [^*]*\*?$/.test(type));
  if (task.reference?.kinds.result === "void" || !onlyReads) return false;
  const call = `mf_original(${parameters.map(({ name }) => name).join(", ")})`;
  const code = `${renameIdentifiers(unit, new Map([[task.name, "mf_original"]]))}
${unit.slice(start, body.start)}{
  static ${returnType} mf_first;
  static int mf_calls;
  return mf_calls++ ? mf_first : (mf_first = ${call});
}`;
  return (await engine.trial(programOf(task, code, task.name))).verdict.passed;
}

async function problemsOf(engine: Engine, item: TestedItem, levels: readonly Level[]): Promise<HarnessProblem[]> {
  const task = taskOfItem(item);
  const source = programOf(task, task.units.targetUnit, task.name);
  const [trials, stubs, repeatsFirst] = await Promise.all([
    Promise.all(
      levels.map((level) =>
        engine.trial({ ...source, flags: [optimisationFlag(level), ...FILLING_FLAGS], fills: FILLS }),
      ),
    ),
    passingStubs(engine, task, stubsFor(task)),
    passesFirstAnswer(engine, task),
  ]);
  const failures = trials.flatMap(({ verdict: { passed, outcome, detail } }, at) => {
    const problem = `its own source fails its self-test (${outcome}${detail ? `: ${detail}` : ""})`;
    return passed ? [] : { item, level: levels[at], problem };
  });
  const weaknesses = [...stubs, ...(repeatsFirst ? ["returns its first answer"] : [])].map((does) => ({
    item,
    problem: `its self-test passes a function that ${does.replace(/^returns/, "always returns")}`,
  }));
  return [...failures, ...weaknesses];
}

/** Whether the self-tests can tell right from wrong: each source passes at each level, and no stub does. */
export async function checkHarness(
  items: readonly TestedItem[],
  levels: readonly Level[],
  options: ExecutionOptions,
): Promise<HarnessProblem[]> {
  const problems = await withEngine({ sandboxed: options.sandbox }, (engine) =>
    inSlices(
      items,
      (item) => problemsOf(engine, item, levels),
      (done) => options.progress.advance("Checking the self-tests", done, items.length),
    ),
  );
  return problems.flat();
}
