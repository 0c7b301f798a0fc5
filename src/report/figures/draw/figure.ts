import type { TopLevelSpec } from "vega-lite";
import type { Type } from "./text-width.js";

export type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Layered["layer"][number];
export type Chart = Layered | Extract<TopLevelSpec, { facet: unknown }>;

export interface Figure {
  title: string;
  chart: Chart;
  /** About how wide the chart is, for breaking its notes into lines. */
  width: number;
  /** Printed under the chart, so that they travel with the file. */
  notes: string[];
}

export const INK = "#1a1a1a";
export const MUTED = "#555555";
const SHADE = "#efefef";
/** Okabe and Ito's blue and vermilion. Colour never stands alone: each series has its own shape or fill too. */
export const BLUE = "#0072b2";
export const VERMILION = "#c24e00";
export const GREY = "#6e6e6e";

export const BODY = { fontSize: 12 } satisfies Type;
export const SMALL = { fontSize: 11 } satisfies Type;
export const STRONG = { fontSize: 12, fontWeight: "bold" } as const satisfies Type;
export const LINE_HEIGHT = 15;

export interface Series {
  name: string;
  colour: string;
  shape: "circle" | "square" | "diamond" | "triangle-up";
  hollow?: boolean;
}

/** Marks points by the field `series`, with one legend. */
export function seriesEncoding(series: Series[], legendOffset = 10) {
  const domain = series.map(({ name }) => name);
  const channel = (range: string[]) =>
    ({
      field: "series",
      type: "nominal",
      title: null,
      scale: { domain, range },
      legend: { offset: legendOffset },
    }) as const;
  return {
    stroke: channel(series.map(({ colour }) => colour)),
    fill: channel(series.map(({ colour, hollow }) => (hollow ? "white" : colour))),
    shape: channel(series.map(({ shape }) => shape)),
  };
}

/** Takes a channel from a field as it stands: pixels, or a colour. */
export const verbatim = (field: string) => ({ field, type: "quantitative", scale: null, axis: null }) as const;
export const OWN_COLOUR = { field: "colour", type: "nominal", scale: null } as const;

/** Words at a place in pixels. `y` is the middle of the first line. */
export interface Words {
  x: number;
  y: number;
  text: string | string[];
}

export function wordsLayer(values: Words[], look: Type & { color?: string; align?: "left" | "right" }): Layer {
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
    encoding: { x: verbatim("x"), y: verbatim("y"), text: { field: "text" } },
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
    encoding: { x: verbatim("x"), x2: { field: "x2" }, y: verbatim("y"), y2: { field: "y2" } },
  };
}
