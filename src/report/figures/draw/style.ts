import { rawLabel } from "../../text/labels.js";
import type { Lookup } from "../../values/lookup.js";
import { MONO, type TextStyle } from "./text-width.js";

export const INK = "#1a1a1a";
export const MUTED = "#555555";
export const SHADE = "#efefef";
/** Okabe and Ito's blue and vermilion. Each series also has its own shape or fill, for readers who cannot tell colours apart. */
export const BLUE = "#0072b2";
export const VERMILION = "#c24e00";
const GREY = "#6e6e6e";

export const BODY = { fontSize: 12 } satisfies TextStyle;
export const SMALL = { fontSize: 11 } satisfies TextStyle;
export const STRONG = { fontSize: 12, fontWeight: "bold" } as const satisfies TextStyle;
export const CODE = { font: MONO, fontSize: 11.5 } satisfies TextStyle;
export const LINE_HEIGHT = 15;

export interface Series {
  name: string;
  colour: string;
  shape: "circle" | "square" | "diamond" | "triangle-up";
  hollow?: boolean;
}

export const REFINED: Series = { name: "Refined", colour: BLUE, shape: "circle" };
export const rawSeries = (numbers: Lookup): Series => ({ name: rawLabel(numbers), colour: GREY, shape: "square" });
