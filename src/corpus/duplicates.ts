import type { View } from "./item.js";

/** The text with no address in any made-up name. Between two binaries, addresses say nothing. */
export const withoutAddresses = (text: string): string => text.replace(/(?<=[A-Za-z]_|r0x)[0-9a-f]{8}\b/g, "");

/**
 * The text with no address of the function's own: its name and its labels. Within one binary the other addresses tell
 * functions apart, since two wrappers with different callees do different things.
 */
export function withoutOwnAddresses({ text, name }: Pick<View, "text" | "name">): string {
  return text.replaceAll(name, "").replace(/(?<=LAB_|switchD_|r0x)[0-9a-f]{8}/g, "");
}
