import type { Exhibit } from "../exhibit.js";
import { NEEDS } from "../remedies.js";
import { beyondTable, levelTable } from "./beyond.js";
import { powerTable, refinerTable, subsetTable } from "./contrasts.js";
import { difficultyTable, manipulationTable } from "./corpus-checks.js";
import { recoveryTable, scaleTable, tierTable } from "./naming.js";
import {
  calibrationTable,
  correctnessTable,
  gateTable,
  harnessTable,
  hypothesisTable,
  readabilityTable,
} from "./quality.js";
import { recallTable } from "./recall.js";
import type { Table } from "./table.js";
import { thingTable } from "./things.js";

/** Tables 1 to 13 are numbered as in the paper. */
export const TABLES: Exhibit<Table>[] = [
  { name: "table-1", label: "Table 1", build: difficultyTable, need: NEEDS.corpus },
  { name: "table-2", label: "Table 2", build: manipulationTable, need: NEEDS.refine },
  { name: "table-3", label: "Table 3", build: scaleTable, need: NEEDS.refine },
  { name: "table-4", label: "Table 4", build: recoveryTable, need: NEEDS.refine },
  { name: "table-5", label: "Table 5", build: subsetTable, need: NEEDS.ablation },
  { name: "table-6", label: "Table 6", build: powerTable, need: NEEDS.ablation },
  { name: "table-7", label: "Table 7", build: refinerTable, need: NEEDS.ablation },
  { name: "table-8", label: "Table 8", build: tierTable, need: NEEDS.tiers },
  { name: "table-9", label: "Table 9", build: correctnessTable, need: NEEDS.execute },
  { name: "table-10", label: "Table 10", build: hypothesisTable, need: NEEDS.hypothesis },
  { name: "table-11", label: "Table 11", build: harnessTable, need: NEEDS.execute },
  { name: "table-12", label: "Table 12", build: calibrationTable, need: NEEDS.ratings },
  { name: "table-13", label: "Table 13", build: gateTable, need: NEEDS.instrument },
  { name: "beyond", label: "Table S1", build: beyondTable, need: NEEDS.refine, notInPaper: true },
  { name: "levels", label: "Table S2", build: levelTable, need: NEEDS.refine, notInPaper: true },
  { name: "readability", label: "Table S3", build: readabilityTable, need: NEEDS.judge, notInPaper: true },
  { name: "recall", label: "Table S4", build: recallTable, need: NEEDS.twins, notInPaper: true },
  { name: "things", label: "Table S5", build: thingTable, need: NEEDS.things, notInPaper: true },
];
