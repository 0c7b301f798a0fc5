import { groupBy } from "../../base/collections.js";

/**
 * Makes a function of one value from `work`, which handles many. Values with the same key that are asked for in the
 * same turn of the event loop go to `work` together, at most `most` at a time. `work` gives its results in their order.
 */
export function inBatches<Value, Result>(
  keyOf: (value: Value) => string,
  most: number,
  work: (values: Value[]) => Promise<Result[]>,
): (value: Value) => Promise<Result> {
  const waiting: { value: Value; resolve(result: Promise<Result>): void }[] = [];
  function flush(): void {
    for (const group of groupBy(waiting.splice(0), ({ value }) => keyOf(value)).values()) {
      const size = Math.ceil(group.length / Math.ceil(group.length / most));
      for (let at = 0; at < group.length; at += size) {
        const part = group.slice(at, at + size);
        const results = work(part.map(({ value }) => value));
        for (const [index, { resolve }] of part.entries()) resolve(results.then((all) => all[index] as Result));
      }
    }
  }
  return (value) => {
    if (waiting.length === 0) setImmediate(flush);
    return new Promise((resolve) => waiting.push({ value, resolve }));
  };
}
