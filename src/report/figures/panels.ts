import { unique } from "../../base/collections.js";
import { oneLine } from "../cell.js";
import { type Chart, type Layer, LINE_HEIGHT, OWN_COLOUR, type Series, STRONG, seriesEncoding } from "./figure.js";
import { wrapTo } from "./text-width.js";

export interface LevelPoint {
  level: string;
  series: Series;
  value: number | null;
  low: number | null;
  high: number | null;
}

export interface Panels {
  panels: { heading: string[]; points: LevelPoint[] }[];
  /** How many panels stand abreast. */
  columns: number;
  /** In the legend's order. A hollow one is a reference, and is joined by a dotted line. */
  series: Series[];
  form: "lines" | "bars";
  axis: { title: string; domain?: [number, number]; format: string };
}

const LEVELS = ["O0", "O1", "O2", "O3", "Os"];
const TOTAL_WIDTH = 640;
const HEIGHT = 150;
const SPACING = 22;

/** Small multiples over the optimisation levels, on one scale. */
export function levelPanels({ panels, columns, series, form, axis }: Panels): { chart: Chart; width: number } {
  const abreast = Math.min(columns, panels.length);
  const width = Math.min(340, Math.max(170, Math.round(TOTAL_WIDTH / abreast) - SPACING));
  // A facet's value is its place, which sorts it, and then the lines of its heading.
  const facets = panels.map(({ heading }, index) =>
    [String(index).padStart(4, "0"), ...heading.flatMap((line) => wrapTo(oneLine(line), width, STRONG))].join("\n"),
  );
  const values = panels.flatMap(({ points }, panel) =>
    points.map(({ series: { name, colour, hollow = false }, ...point }) => ({
      ...point,
      panel: facets[panel],
      series: name,
      colour,
      hollow,
      // A reference stands under its own arm, so that arms alone are set apart.
      lane: series.findIndex((each) => each.colour === colour),
    })),
  );
  const present = unique(values.map(({ level }) => level)).sort((a, b) => LEVELS.indexOf(a) - LEVELS.indexOf(b));
  const padding =
    form === "bars" ? { paddingInner: 0.25, paddingOuter: 0.15 } : { paddingInner: 0.7, paddingOuter: 0.35 };
  const scale = axis.domain ? { domain: axis.domain } : { zero: false, padding: 8, nice: false };
  const y = (field: string) =>
    ({ field, type: "quantitative", title: axis.title, scale, axis: { tickCount: 5, format: axis.format } }) as const;
  const { stroke, fill, shape } = seriesEncoding(series);
  const whiskers = (color: typeof OWN_COLOUR | { value: string }): Layer => ({
    mark: { type: "rule", strokeWidth: 1.2 },
    encoding: { y: y("low"), y2: { field: "high" }, color },
  });
  const line = (hollow: boolean): Layer => ({
    transform: [{ filter: { field: "hollow", equal: hollow } }],
    mark: hollow ? { type: "line", strokeWidth: 1.2, strokeDash: [2, 3] } : { type: "line", strokeWidth: 1.8 },
    encoding: { y: y("value"), color: OWN_COLOUR },
  });
  const layer: Layer[] =
    form === "bars"
      ? [{ mark: { type: "bar" }, encoding: { y: y("value"), fill, stroke } }, whiskers({ value: "black" })]
      : [
          line(true),
          line(false),
          whiskers(OWN_COLOUR),
          { mark: { type: "point" }, encoding: { y: y("value"), stroke, fill, shape } },
        ];
  const chart: Chart = {
    data: { values },
    columns: abreast,
    spacing: SPACING,
    facet: {
      field: "panel",
      type: "ordinal",
      title: null,
      header: {
        labelExpr: "slice(split(datum.value, '\\n'), 1)",
        labelAnchor: "start",
        labelFontWeight: "bold",
        labelLineHeight: LINE_HEIGHT,
      },
    },
    resolve: { axis: { x: "independent" } },
    spec: {
      width,
      height: HEIGHT,
      encoding: {
        x: {
          field: "level",
          type: "ordinal",
          title: "Optimisation level",
          scale: { domain: present, ...padding },
          axis: { labelAngle: 0 },
        },
        xOffset: { field: "lane", type: "ordinal" },
      },
      layer,
    },
  };
  return { chart, width: abreast * (width + SPACING) + SPACING };
}
