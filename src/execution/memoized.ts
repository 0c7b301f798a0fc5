/** Several slices' worth of compiled units, so that memory stays level however many there are in all. */
export const RECENT = 8192;

/** Does the work once for all arguments with the same key. Past `most` results, the oldest is forgotten. */
export function memoized<Argument, Result>(
  keyOf: (argument: Argument) => unknown,
  work: (argument: Argument) => Result,
  most = Number.POSITIVE_INFINITY,
): (argument: Argument) => Result {
  const results = new Map<unknown, Result>();
  return (argument) => {
    const key = keyOf(argument);
    if (results.has(key)) return results.get(key) as Result;
    const result = work(argument);
    results.set(key, result);
    if (results.size > most) results.delete(results.keys().next().value);
    return result;
  };
}
