import { declarationsOf } from "../../c/prototype.js";
import { type Item, requireTest, type View } from "../../corpus/item.js";
import { type SplitItem, splitItem } from "../../corpus/split.js";
import { createTask, type Task } from "../task.js";

/** An item's self-test as a task, with the two units that its source was divided into. */
export type ItemTask = Task & { units: SplitItem };

const tasks = new WeakMap<Item, ItemTask>();

/** Throws an InputError for an item that has no self-test. */
export function taskOfItem(item: Item): ItemTask {
  let task = tasks.get(item);
  if (!task) {
    const { source, target: name } = requireTest(item);
    const units = splitItem(source, name);
    task = {
      ...createTask({ language: "c", name, headers: "", shared: units.shared, source, test: units.testUnit }),
      units,
    };
    tasks.set(item, task);
  }
  return task;
}

/**
 * The task for a rewrite of `view`. A text that came without its binary calls the globals that it shares with the test
 * by their names, and nothing else can declare them. So it gets what precedes the target, as a test set's row does.
 */
export function taskOfView(item: Item, view: View | undefined): Task {
  const task = taskOfItem(item);
  if (view?.image || task.shared.length === 0) return task;
  const { targetUnit } = task.units;
  return { ...task, headers: targetUnit.slice(0, declarationsOf(targetUnit, task.name)[0]?.start) };
}
