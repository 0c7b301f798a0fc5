/** `compute`, run once for each list of arguments. */
export function memoize<A extends readonly (string | number | boolean)[], T>(
  compute: (...args: A) => T,
): (...args: A) => T {
  const known = new Map<string, { value: T }>();
  return (...args) => {
    const key = args.join("/");
    const result = known.get(key) ?? { value: compute(...args) };
    known.set(key, result);
    return result.value;
  };
}
