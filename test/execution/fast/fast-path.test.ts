import { describe, expect, it } from "vitest";
import { readAnswer } from "../../../src/answer/answer.js";
import { readTestSet } from "../../../src/corpus/test-set.js";
import { inSlices, withEngine } from "../../../src/execution/engine.js";
import { taskOfItem } from "../../../src/execution/study/item-task.js";
import { testCandidate } from "../../../src/execution/study/test-candidates.js";
import { programOf } from "../../../src/execution/task.js";
import { verdictOn } from "../../../src/execution/verdict-on.js";
import { rowTasks } from "../../../src/reexec/row-task.js";
import { decompileEval, withoutDecompileEval } from "../../outside.js";
import { withoutSandbox } from "../../sandbox/without-sandbox.js";
import { rawArm, tier } from "../study/items.js";

const MINUTES = 60_000;

/** The outcome of each case, first on the fast path and then with plain gcc and its linker. */
async function bothWays(cases, nameOf, verdictOf) {
  const outcomes = (fast) =>
    withEngine({ fast }, (engine) =>
      inSlices(cases, async (each) => `${nameOf(each)}: ${(await verdictOf(engine, each)).outcome}`),
    );
  return [await outcomes(true), await outcomes(false)];
}

describe.skipIf(await withoutSandbox())("the fast path", { timeout: 5 * MINUTES }, () => {
  const items = [...tier("T1"), ...tier("T3")];

  it("links in memory, unless it is switched off", async () => {
    const task = taskOfItem(items.find(({ id }) => id === "gcd"));
    const program = programOf(task, task.units.targetUnit, task.name);
    const isImage = async (fast) => "image" in (await withEngine({ fast }, ({ build }) => build(program))).executable;
    expect([await isImage(true), await isImage(false)]).toEqual([true, false]);
  });

  it("gives plain gcc's outcome for every decompiled text of the shipped corpus", async () => {
    const [fast, plain] = await bothWays(rawArm(items), ({ item, level }) => `${item.id} ${level}`, testCandidate);
    expect(fast).toEqual(plain);
    expect(fast).toHaveLength(225);
  });

  it.skipIf(withoutDecompileEval())("gives plain gcc's outcome for a model's replies on decompile-eval", async () => {
    const taskOf = rowTasks(1000);
    const [fast, plain] = await bothWays(
      readTestSet(decompileEval("model-outputs.json")),
      ({ task, level }) => `${task} ${level}`,
      (engine, row) => verdictOn(engine, taskOf(row), readAnswer({ text: row.fields.output, stop: "end" }, row)),
    );
    expect(fast).toEqual(plain);
    expect(fast).toHaveLength(656);
  });
});
