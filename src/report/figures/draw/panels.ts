import { oneLine } from "../../text/phrase.js";
import {
  type Chart,
  type Layer,
  LINE_HEIGHT,
  OWN_COLOUR,
  type Series,
  SMALL,
  STRONG,
  seriesEncoding,
} from "./figure.js";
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
  /** In the legend's order. Those in the first one's colour stand to the left. Hollow ones get dotted lines. */
  series: Series[];
  form: "lines" | "bars";
  axis: { title: string; domain?: [number, number]; format?: string };
}

const LEVELS = ["O0", "O1", "O2", "O3", "Os"];
const TOTAL_WIDTH = 640;
const HEIGHT = 150;
const SPACING = 22;

/** Small multiples over the optimisation levels, on one scale. */
export function levelPanels({ panels, columns, series, form, axis }: Panels): { chart: Chart; width: number } {
  const abreast = Math.min(columns, panels.length);
  const width = Math.min(340, Math.max(210, Math.round(TOTAL_WIDTH / abreast) - SPACING));
  // A facet's value is its place, which sorts it, and then the lines of its heading.
  const facets = panels.map(({ heading }, index) =>
    [String(index).padStart(4, "0"), ...heading.flatMap((line) => wrapTo(oneLine(line), width, STRONG))].join("\n"),
  );
  // Each panel has only its own levels, since an empty place would read as zero. They are spread from 0 to 1.
  const values = panels.flatMap(({ points }, panel) => {
    const levels = LEVELS.filter((level) => points.some((point) => point.level === level));
    const apart = form === "bars" ? Math.min(0.18 / levels.length, 0.06) : 0.013;
    return points.map(({ series: { name, colour, hollow = false }, ...point }, index) => {
      const centre = (levels.indexOf(point.level) + 0.5) / levels.length;
      const x = centre + (colour === series[0]?.colour ? -apart : apart);
      const labels = points.findIndex(({ level }) => level === point.level) === index;
      const place = { panel: facets[panel], centre, x, left: x - apart, right: x + apart };
      return { ...point, ...place, series: name, colour, hollow, labels };
    });
  });
  const x = (field: string) =>
    ({
      field,
      type: "quantitative",
      title: "Optimisation level",
      scale: { domain: [0, 1] as number[], nice: false, padding: 0 },
      axis: { labels: false, ticks: false, grid: false, titlePadding: 22 },
    }) as const;
  const levelLabels: Layer = {
    transform: [{ filter: { field: "labels", equal: true } }],
    mark: { type: "text", baseline: "top", ...SMALL },
    encoding: { x: x("centre"), y: { value: HEIGHT + 6 }, text: { field: "level" } },
  };
  const scale = axis.domain ? { domain: axis.domain } : { zero: false, padding: 8, nice: false };
  const y = (field: string) =>
    ({
      field,
      type: "quantitative",
      title: axis.title,
      scale,
      axis: { tickCount: 5, ...(axis.format && { format: axis.format }) },
    }) as const;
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
      ? [
          {
            mark: { type: "rect" },
            encoding: { x: x("left"), x2: { field: "right" }, y: y("value"), y2: { datum: 0 }, fill },
          },
          whiskers({ value: "black" }),
        ]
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
    spec: { width, height: HEIGHT, encoding: { x: x("x") }, layer: [...layer, levelLabels] },
  };
  return { chart, width: abreast * (width + SPACING) + SPACING };
}
