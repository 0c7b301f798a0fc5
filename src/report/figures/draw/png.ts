import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { FONTS, packaged } from "./fonts.js";
import { sizeOf } from "./svg-size.js";

/** A figure 700 pixels wide then has 300 dots to the inch across a 7-inch page. */
const ZOOM = 3;
/** A very tall figure gets a smaller zoom, to stay within this many pixels. */
const MOST_PIXELS = 24_000_000;

// The WebAssembly build gives the same bytes everywhere: its arithmetic is fixed, and it cannot see the system's fonts.
await initWasm(packaged("@resvg/resvg-wasm/index_bg.wasm"));

export function drawPng(svg: string): Uint8Array {
  const { width, height } = sizeOf(svg);
  const zoom = Math.min(ZOOM, Math.sqrt(MOST_PIXELS / (width * height)));
  const drawing = new Resvg(svg, { font: { fontBuffers: Object.values(FONTS) }, fitTo: { mode: "zoom", value: zoom } });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  return png;
}
