import * as vega from "vega";
import { type Config, compile, type TopLevelSpec } from "vega-lite";
import { oneLine } from "../../text/phrase.js";
import { marksNote } from "../../text/standing.js";
import type { Figure } from "./figure.js";
import { BODY, INK, LINE_HEIGHT, MUTED, SMALL, STRONG, VERMILION } from "./style.js";
import { SANS, type TextStyle, textWidth, wrapTo } from "./text-width.js";

/** Vega would measure text with a canvas if one is installed, and so differ by machine. Its typings omit this hook. */
const { textMetrics } = vega as unknown as { textMetrics: { width(item: TextStyle, text: unknown): number } };
textMetrics.width = (item, text) => textWidth(String(text ?? ""), item);

const THEME: Config = {
  font: SANS,
  aria: false,
  background: "white",
  padding: 12,
  view: { stroke: null },
  text: { color: INK },
  point: { size: 44, opacity: 1, strokeWidth: 1.4 },
  axis: {
    labelFontSize: SMALL.fontSize,
    labelColor: INK,
    titleFontSize: BODY.fontSize,
    titleFontWeight: "normal",
    titleColor: INK,
    titlePadding: 7,
    domainColor: MUTED,
    tickColor: MUTED,
    gridColor: "#e2e2e2",
    labelFlush: false,
  },
  header: { labelFontSize: STRONG.fontSize, labelColor: INK, labelLimit: 0, labelPadding: 6 },
  legend: {
    orient: "top",
    labelFontSize: BODY.fontSize,
    labelColor: INK,
    labelLimit: 0,
    columnPadding: 16,
  },
  title: { anchor: "start", frame: "bounds", lineHeight: LINE_HEIGHT, offset: 12 },
};

/** `banner` stands above the figure. */
export async function drawSvg({ chart, width, notes }: Figure, banner: string, stackLegend = false): Promise<string> {
  const text = wrapTo(oneLine([...notes, marksNote(JSON.stringify([chart, notes]))].join(" ")), width, SMALL);
  const noted = { ...chart, title: { text, orient: "bottom", color: MUTED, fontWeight: "normal", ...SMALL } } as const;
  const title = { text: wrapTo(oneLine(banner), width, STRONG), color: VERMILION, ...STRONG };
  const legend = { fill: "independent", stroke: "independent", shape: "independent" } as const;
  const spec = (banner ? { vconcat: [noted], resolve: { legend }, title } : noted) as TopLevelSpec;
  const config: Config = stackLegend ? { ...THEME, legend: { ...THEME.legend, direction: "vertical" } } : THEME;
  const view = new vega.View(vega.parse(compile(spec, { config }).spec), {
    renderer: "none",
    logLevel: vega.Error,
  });
  try {
    const svg = await view.toSVG();
    return `${svg}\n`;
  } finally {
    view.finalize();
  }
}
