import { groupBy, range } from "../../base/collections.js";

/** Divides a list into parts of even size, none longer than `most`. */
export function evenParts<Value>(values: readonly Value[], most: number): Value[][] {
  const size = Math.ceil(values.length / Math.ceil(values.length / most));
  return range(Math.ceil(values.length / size)).map((at) => values.slice(at * size, (at + 1) * size));
}

/** Makes a `divide` for `inBatches` that puts values with the same key together. */
export function byKey<Value>(keyOf: (value: Value) => string, most: number): (values: Value[]) => Value[][] {
  return (values) => [...groupBy(values, keyOf).values()].flatMap((group) => evenParts(group, most));
}

/**
 * Makes a function of one value from `work`, which handles many and gives its results in their order. Values are
 * collected to the end of the event loop's turn, and then until `ready` resolves. `divide` makes the batches of them.
 */
export function inBatches<Value, Result>(
  divide: (values: Value[]) => Value[][],
  work: (values: Value[]) => Promise<Result[]>,
  ready: () => Promise<void> = async () => {},
): (value: Value) => Promise<Result> {
  let waiting = new Map<Value, (result: Promise<Result>) => void>();
  function flush(): void {
    const resolvers = waiting;
    waiting = new Map();
    for (const batch of divide([...resolvers.keys()])) {
      const results = work(batch);
      for (const [index, value] of batch.entries()) resolvers.get(value)?.(results.then((all) => all[index] as Result));
    }
  }
  // Callers cache their results, so no value is asked for twice.
  return (value) => {
    if (waiting.size === 0) setImmediate(() => ready().then(flush));
    return new Promise((resolve) => waiting.set(value, resolve));
  };
}
