import { calibrate } from "../src/calibration/calibrate.js";
import { CALIBRATION_REFINERS } from "../src/calibration/refiners.js";
import { planWith, tierOf } from "../test/calibration/study.js";

/* Prints the table of docs/calibration.md: npx tsx bench/calibration.ts [studies] */

const studies = Number(process.argv[2] ?? 40);
const counts = new Map<string, Record<string, number>>();
for (const tier of ["T1", "T3"]) {
  for (let seed = 0; seed < studies; seed++) {
    // Past the third study, only the refiners whose verdict is a matter of chance are tried again.
    const refiners = CALIBRATION_REFINERS.filter(({ kind }) => seed < 3 || kind === "control" || kind === "random");
    for (const { refiner, finding } of await calibrate(planWith(seed), tierOf(tier), 1, refiners)) {
      const tally = counts.get(`${refiner.name}/${tier}`) ?? {};
      counts.set(`${refiner.name}/${tier}`, { ...tally, [finding.verdict]: (tally[finding.verdict] ?? 0) + 1 });
    }
  }
}
for (const { name } of CALIBRATION_REFINERS) {
  const cells = ["T1", "T3"].map((tier) =>
    Object.entries(counts.get(`${name}/${tier}`) ?? {})
      .sort((a, b) => b[1] - a[1])
      .map(([verdict, count]) => `${verdict} ${count}`)
      .join(", "),
  );
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
