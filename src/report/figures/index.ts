import type { Exhibit } from "../exhibit.js";
import { NEEDS } from "../remedies.js";
import { correctnessByLevel, namingByLevel, readabilityByLevel } from "./by-level.js";
import type { Figure } from "./draw/figure.js";
import { inputsFigure } from "./example-input.js";
import { namesFigure } from "./example-names.js";
import { forestFigure } from "./forest.js";
import { recoveryFigure } from "./recovery.js";

/** The main result first, then the paper's figures under its numbers. `values` names the table that has its numbers. */
export const FIGURES: (Exhibit<Figure | undefined> & { values?: string })[] = [
  { name: "forest", label: "Forest plot", build: forestFigure, need: NEEDS.ablation, values: "table-7" },
  { name: "fig-1", label: "Figure 1", build: inputsFigure, need: NEEDS.refine },
  { name: "fig-2", label: "Figure 2", build: recoveryFigure, need: NEEDS.refine, values: "table-4" },
  { name: "fig-3", label: "Figure 3", build: namingByLevel, need: NEEDS.refine, values: "levels" },
  { name: "fig-4", label: "Figure 4", build: namesFigure, need: NEEDS.refine },
  { name: "fig-5", label: "Figure 5", build: readabilityByLevel, need: NEEDS.judge, values: "levels" },
  { name: "fig-6", label: "Figure 6", build: correctnessByLevel, need: NEEDS.execute, values: "table-9" },
];
