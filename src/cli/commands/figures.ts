import { existsSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import { currentStudy, print, userPath } from "../program.js";

/** The paper's figures go into the study if there is one, and else into the working folder. */
function rootOf(published: boolean): string {
  try {
    return currentStudy();
  } catch (error) {
    if (published && existsSync(userPath("."))) return userPath(".");
    throw error;
  }
}

export const figuresCommand = new Command("figures")
  .description("draw every figure, table and the report from NUMBERS.md")
  .option("--published", "redraw the paper's own from the values that it prints; needs no study")
  .action(async ({ published = false }) => {
    const { writeFigures } = await import("../../workflow/results/figures.js");
    const { byCause } = await import("../../report/exhibit.js");
    const written = await writeFigures(rootOf(published), { published });
    const count = (ending: string): number => written.files.filter((path) => path.endsWith(ending)).length;
    const source = published ? "the paper's printed values" : "NUMBERS.md";
    const lines = [
      `Figures: ${count(".svg")}. Tables: ${count(".csv")}. All from ${source}.`,
      ...byCause(written.omitted).map(({ name, reason, command }) => `Left out: ${name}. ${reason}\n  ${command}`),
      ...written.removed.map((path) => `Removed ${path}: its numbers are gone.`),
      `Report: ${written.report}`,
    ];
    print({ json: written, text: lines.join("\n") });
  });
