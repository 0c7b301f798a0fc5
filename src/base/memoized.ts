/** Caches the results of `work` by `keyOf` its arguments. With more than `most` results, the oldest is forgotten. */
export function memoized<Arguments extends readonly unknown[], Result>(
  keyOf: (...args: NoInfer<Arguments>) => unknown,
  work: (...args: Arguments) => Result,
  most = Number.POSITIVE_INFINITY,
): (...args: Arguments) => Result {
  const results = new Map<unknown, Result>();
  return (...args) => {
    const key = keyOf(...args);
    if (results.has(key)) return results.get(key) as Result;
    const result = work(...args);
    results.set(key, result);
    if (results.size > most) results.delete(results.keys().next().value);
    return result;
  };
}
