import { existsSync } from "node:fs";
import { byCause } from "../../report/exhibit.js";
import { findStudy } from "../../study/paths.js";
import { writeFigures } from "../../workflow/figures.js";
import type { Context, Output } from "../context.js";

/** The paper's figures go into the study if there is one, and else into the working folder. */
function rootOf(cwd: string, published: boolean): string {
  try {
    return findStudy(cwd);
  } catch (error) {
    if (published && existsSync(cwd)) return cwd;
    throw error;
  }
}

export default async function figures(
  { cwd }: Context,
  { published = false }: { published?: boolean },
): Promise<Output> {
  const written = await writeFigures(rootOf(cwd, published), { published });
  const count = (ending: string): number => written.files.filter((path) => path.endsWith(ending)).length;
  const source = published ? "the paper's printed values" : "NUMBERS.md";
  const lines = [
    `Figures: ${count(".svg")}. Tables: ${count(".csv")}. All from ${source}.`,
    ...byCause(written.omitted).map(({ name, reason, command }) => `Left out: ${name}. ${reason}\n  ${command}`),
    ...written.removed.map((path) => `Removed ${path}: its numbers are gone.`),
    `Report: ${written.report}`,
  ];
  return { json: written, text: lines.join("\n") };
}
