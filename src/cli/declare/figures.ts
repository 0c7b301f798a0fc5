import type { Command } from "commander";
import { lazy } from "../action.js";

export function declareFigures(parent: Command): void {
  parent
    .command("figures")
    .description("draw every figure, table and the report from NUMBERS.md")
    .option("--published", "redraw the paper's own from the values that it prints; needs no study")
    .action(lazy(() => import("../commands/figures.js")));
}
