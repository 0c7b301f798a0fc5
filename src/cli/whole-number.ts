import { InvalidArgumentError } from "commander";

/** Reads an option's value. Fifteen digits are exact in a double. */
export function wholeNumber(range?: { least: number; most: number }): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^-?\d{1,15}$/.test(text) && (!range || (value >= range.least && value <= range.most))) return value;
    throw new InvalidArgumentError(
      `Give a whole number ${range ? `from ${range.least} to ${range.most}` : "of up to 15 digits"}.`,
    );
  };
}
