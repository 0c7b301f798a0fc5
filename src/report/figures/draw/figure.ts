import type { TopLevelSpec } from "vega-lite";
import type { Entry } from "../../../numbers/entry.js";
import { markOf } from "../../text/standing.js";
import { numberOf } from "../../values/lookup.js";
import { LINE_HEIGHT, type Series, SHADE } from "./style.js";
import type { TextStyle } from "./text-width.js";

export type LayeredChart = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = LayeredChart["layer"][number];
export type Chart = LayeredChart | Extract<TopLevelSpec, { facet: unknown }>;

/** The width in pixels that a chart has on a phone. */
export const NARROW = 320;

export type Layouts = Required<Pick<Figure, "chart" | "width" | "narrow">>;

export interface Figure {
  title: string;
  chart: Chart;
  /** About how wide the chart is, for breaking its notes into lines. */
  width: number;
  /** The same for a phone's screen, if it can be laid out for one. */
  narrow?: { chart: Chart; width: number };
  /** Printed under the chart, inside the image, so that a copied figure keeps them. */
  notes: string[];
}

/** A value to plot, with its interval. Null is not drawn. */
export interface Point {
  series: Series;
  value: number | null;
  low: number | null;
  high: number | null;
  /** † or ‡ if its value was not pre-registered. */
  mark: string;
}

export function pointOf(series: Series, value?: Entry, low?: Entry, high?: Entry): Point {
  return { series, value: numberOf(value), low: numberOf(low), high: numberOf(high), mark: markOf([value]) };
}

export type Encoding = NonNullable<Extract<Layer, { mark: unknown }>["encoding"]>;

/** Gives each point the outline, fill and shape of the series that its field `series` names, with one legend. */
export function seriesEncoding(series: Series[], legendOffset = 10): Pick<Encoding, "stroke" | "fill" | "shape"> {
  const domain = series.map(({ name }) => name);
  const channel = { field: "series", type: "nominal", title: null, legend: { offset: legendOffset } } as const;
  return {
    stroke: { ...channel, scale: { domain, range: series.map(({ colour }) => colour) } },
    fill: { ...channel, scale: { domain, range: series.map(({ colour, hollow }) => (hollow ? "white" : colour)) } },
    shape: { ...channel, scale: { domain, range: series.map(({ shape }) => shape) } },
  };
}

/** For a position whose field holds pixels, so that no scale is applied. */
export const IN_PIXELS = { type: "quantitative", scale: null, axis: null } as const;
export const OWN_COLOUR = { field: "colour", type: "nominal", scale: null } as const;

/** Words at a place in pixels. `y` is the middle of the first line. */
export interface Words {
  x: number;
  y: number;
  text: string | string[];
}

export function wordsLayer(values: Words[], look: TextStyle & { color?: string; align?: "left" | "right" }): Layer {
  const { fontWeight, ...rest } = look;
  return {
    data: { values },
    mark: {
      type: "text",
      align: "left",
      baseline: "middle",
      lineHeight: LINE_HEIGHT,
      fontWeight: fontWeight === "bold" ? "bold" : "normal",
      ...rest,
    },
    encoding: { x: { field: "x", ...IN_PIXELS }, y: { field: "y", ...IN_PIXELS }, text: { field: "text" } },
  };
}

export interface Box {
  x: number;
  x2: number;
  y: number;
  y2: number;
}

export function boxLayer(values: Box[], color = SHADE): Layer {
  return {
    data: { values },
    mark: { type: "rect", color },
    encoding: {
      x: { field: "x", ...IN_PIXELS },
      x2: { field: "x2" },
      y: { field: "y", ...IN_PIXELS },
      y2: { field: "y2" },
    },
  };
}
