import { type Item, requireTest } from "../../corpus/item.js";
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
    task = { ...createTask({ language: "c", name, headers: "", source, test: units.testUnit }), units };
    tasks.set(item, task);
  }
  return task;
}
