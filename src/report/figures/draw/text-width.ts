import { wrap } from "../../text/wrap.js";

/** PNGs use the first font of each list, which ships with the package. The other fonts have the same widths. */
export const SANS = "Arimo, Arial, Helvetica, Liberation Sans, sans-serif";
export const MONO = "Cousine, Menlo, Liberation Mono, Courier New, monospace";

/** Widths are in ems. */
export const MONO_WIDTH = 0.6;
const BOLD_FACTOR = 1.1;
/** Extra width, because a Linux viewer that has none of those fonts shows an SVG in the wider DejaVu Sans. */
const SLACK = 1.14;
const SANS_WIDTHS = new Map(
  Object.entries({
    0.222: "'ijl",
    0.278: " !,./:;I[\\]ft|",
    0.334: "()-`r{}",
    0.389: '"*',
    0.5: "^Jcksvxyz",
    0.556: "#$0123456789?L_abdeghnopqu–",
    0.584: "+<=>~−±",
    0.611: "FTZ",
    0.667: "&ABEKPSVXY",
    0.722: "CDHNRUw",
    0.778: "GOQ",
    0.833: "Mm",
  }).flatMap(([width, characters]) => [...characters].map((character) => [character, Number(width)] as const)),
);

export interface TextStyle {
  fontSize: number;
  font?: string;
  fontWeight?: string | number;
}

/** The width of a line in pixels, from a table, so that a layout never depends on the machine's fonts. */
export function textWidth(text: string, { fontSize, font, fontWeight }: TextStyle): number {
  const characters = [...text];
  if (font === MONO) return characters.length * MONO_WIDTH * fontSize;
  const ems = characters.reduce((sum, character) => sum + (SANS_WIDTHS.get(character) ?? 1), 0);
  return ems * fontSize * SLACK * (fontWeight === "bold" ? BOLD_FACTOR : 1);
}

export const widest = (texts: string[], style: TextStyle): number =>
  Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(text, style)), 0));

export const wrapTo = (text: string, pixels: number, style: TextStyle): string[] =>
  wrap(text, pixels, (line) => textWidth(line, style));
