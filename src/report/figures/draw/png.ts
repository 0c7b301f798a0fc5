import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

/** A figure 700 pixels wide then has 300 dots to the inch across a 7-inch page. */
const ZOOM = 3;
/** A very tall figure gets a smaller zoom, to stay within this many pixels. */
const MOST_PIXELS = 24_000_000;

const packaged = (path: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(path));

const FONTS = ["Arimo", "Cousine"].flatMap((family) =>
  ["400Regular", "700Bold"].map((weight) =>
    packaged(`@expo-google-fonts/${family.toLowerCase()}/${weight}/${family}_${weight}.ttf`),
  ),
);

// The WebAssembly build gives the same bytes everywhere: its arithmetic is fixed, and it cannot see the system's fonts.
await initWasm(packaged("@resvg/resvg-wasm/index_bg.wasm"));

export function drawPng(svg: string): Uint8Array {
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  const zoom = Math.min(ZOOM, Math.sqrt(MOST_PIXELS / (Number(width) * Number(height))));
  const drawing = new Resvg(svg, { font: { fontBuffers: FONTS }, fitTo: { mode: "zoom", value: zoom } });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  return png;
}
