import { InvalidArgumentError } from "@commander-js/extra-typings";

/** For the commands that compile and run a corpus's items. */
export const NO_SANDBOX = [
  "--no-sandbox",
  "without bubblewrap, in view of your files: only for items that you trust",
] as const;

/** A parser for a flag's value. It takes at most 15 digits, because a double cannot hold every longer number. */
export function wholeNumber(range?: { least: number; most: number }): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^-?\d{1,15}$/.test(text) && (!range || (value >= range.least && value <= range.most))) return value;
    throw new InvalidArgumentError(
      `Give a whole number ${range ? `from ${range.least} to ${range.most}` : "of up to 15 digits"}.`,
    );
  };
}
