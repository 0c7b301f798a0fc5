import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import addSvg from "svg-to-pdfkit";
import { FONTS } from "./fonts.js";
import { sizeOf } from "./svg-size.js";
import { MONO } from "./text-width.js";

const POINTS_PER_PIXEL = 0.75;

/** The figure as vectors and text, with its fonts embedded as publishers require. */
export function drawPdf(svg: string): Promise<Uint8Array> {
  const { width, height } = sizeOf(svg);
  // With a fixed date and no compression, whose output depends on Node's zlib, the bytes are the same everywhere.
  const pdf = new PDFDocument({
    size: [width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL],
    margin: 0,
    compress: false,
    info: { CreationDate: new Date(0) },
  });
  for (const [name, bytes] of Object.entries(FONTS)) pdf.registerFont(name, bytes);
  const fontCallback = (family: string, bold: boolean): string =>
    `${family === MONO ? "mono" : "sans"}${bold ? "-bold" : ""}`;
  addSvg(pdf, svg, 0, 0, { fontCallback });
  pdf.end();
  return buffer(pdf);
}
