/** Does the work once for all arguments with the same key. */
export function memoized<Argument, Result>(
  keyOf: (argument: Argument) => unknown,
  work: (argument: Argument) => Result,
): (argument: Argument) => Result {
  const results = new Map<unknown, Result>();
  return (argument) => {
    const key = keyOf(argument);
    if (!results.has(key)) results.set(key, work(argument));
    return results.get(key) as Result;
  };
}
