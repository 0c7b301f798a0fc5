import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** A file of one of our dependencies. */
export const packaged = (path: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(path));

const fontFile = (family: string, weight: string): Buffer =>
  packaged(`@expo-google-fonts/${family.toLowerCase()}/${weight}/${family}_${weight}.ttf`);

/** The fonts in which PNGs and PDFs are set, whatever the machine has. */
export const FONTS = {
  sans: fontFile("Arimo", "400Regular"),
  "sans-bold": fontFile("Arimo", "700Bold"),
  mono: fontFile("Cousine", "400Regular"),
  "mono-bold": fontFile("Cousine", "700Bold"),
};
