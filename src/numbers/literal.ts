import { parseJson } from "../base/json.js";
import type { Value } from "./entry.js";

/**
 * Characters that a reader cannot see or tell apart: controls, format marks, lone surrogates, odd spaces. Fixed ranges
 * are used because Unicode's categories grow with each release of Node, which would change the bytes of NUMBERS.md.
 */
const UNSEEN_RANGES = String.raw`\0-\x08\x0b-\x1f\x7f-\xa0\xad\u034f\u061c\u115f\u1160\u1680\u180e\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\uffff\u{e0000}-\u{e0fff}`;
export const UNSEEN = new RegExp(`[${UNSEEN_RANGES}]`, "gu");

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$|^-?Infinity$|^NaN$/;
const BARE_NAME = /^[\w./-]+$/;

/** JSON's spelling of a character: `\u007c`. */
export function unicodeEscape(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A JSON string in a code span. It holds no pipe and no backtick, so it can end neither its cell nor its span. */
export function formatText(text: string): string {
  return `\`${JSON.stringify(text).replace(/[|`]/g, unicodeEscape).replace(UNSEEN, unicodeEscape)}\``;
}

/** A key, a run or a digest: without quotes wherever it needs none, so that it can be copied as it stands. */
export function formatName(name: string): string {
  return BARE_NAME.test(name) ? `\`${name}\`` : formatText(name);
}

/** A number gets the shortest digits that read back as the same double. */
export function formatValue(value: Value): string {
  if (typeof value === "string") return formatText(value);
  return Object.is(value, -0) ? "-0" : String(value);
}

/** The inverse of `formatText`. Undefined if `source` does not have that form. */
export function parseText(source: string): string | undefined {
  const text = /^`"[^`]*"`$/.test(source) ? parseJson(source.slice(1, -1)) : undefined;
  return typeof text === "string" ? text : undefined;
}

export function parseName(source: string): string | undefined {
  const inner = /^`(.+)`$/.exec(source)?.[1];
  return inner !== undefined && BARE_NAME.test(inner) ? inner : parseText(source);
}

export function parseValue(source: string): Value | undefined {
  if (source === "null") return null;
  const digits = source.replace(/^−/, "-");
  return NUMBER.test(digits) ? Number(digits) : parseText(source);
}
