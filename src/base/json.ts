/** Returns undefined for text that is not JSON, so that the schema which checks the result reports it. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
