import { groupBy, present } from "../base/collections.js";
import { shortDigest } from "../base/digest.js";
import { type Progress, silent } from "../base/progress.js";
import type { Entry, Value } from "../numbers/entry.js";
import { FAMILIES, type Family, type FamilyName, type Kind, keyOf, type StatisticOf } from "../numbers/keys.js";
import type { Evidence } from "../run/evidence/evidence.js";
import { EMBEDDER_DIGEST } from "../scoring/embedder/files.js";
import { together } from "./number-source.js";
import * as producers from "./producers/index.js";
import type { Producer, Qualified } from "./row.js";
import { type Study, scoreStudy } from "./study.js";

/** Rounds to six decimals, or a p to six digits. A division by zero becomes null, and adding zero turns -0 into 0. */
function reported(value: Value, kind: Kind): Value {
  if (typeof value !== "number") return value;
  return Number.isFinite(value) ? Number(kind === "p" ? value.toPrecision(6) : value.toFixed(6)) + 0 : null;
}

function entriesOf<F extends FamilyName>(study: Study, family: F): Entry[] {
  const found = Object.entries(producers).find(([, producer]) => producer.family === family);
  const [producer, { rows }] = present(found, `a producer of ${family}`) as [string, Producer<F>];
  const { statistics }: Family = FAMILIES[family];
  const registration = shortDigest(present(study.history.at(-1), "a registration").digest);
  const entries = [...rows(study)].flatMap((row) =>
    Object.entries(statistics).flatMap(([name, { kind }]): Entry[] => {
      const statistic = name as StatisticOf<F>;
      const given: Value | Qualified | undefined = row.values[statistic];
      if (given === undefined) return [];
      const { value, source, n }: Qualified = typeof given === "object" && given !== null ? given : { value: given };
      const { standing, runs, embedder } = source ? together(row.source, source) : row.source;
      const read = study.runs.filter(({ id }) => runs.some((run) => run.id === id));
      const inputs = {
        registration,
        ...Object.fromEntries(read.map(({ id, digest }) => [id, shortDigest(digest)])),
        ...(embedder && { embedder: shortDigest(EMBEDDER_DIGEST) }),
      };
      const key = keyOf(family, row.place, statistic);
      const provenance = { standing, producer, runs: read.map(({ id }) => id), inputs };
      return [{ key, value: reported(value, kind), n: n ?? row.n, ...provenance }];
    }),
  );
  // NUMBERS.md states a provenance once for each stretch of entries that share it.
  return [...groupBy(entries, ({ standing, inputs }) => `${standing} ${Object.keys(inputs)}`).values()].flat();
}

export function numbersOf(study: Study, progress: Progress): Entry[] {
  const families = Object.keys(FAMILIES) as FamilyName[];
  return families.flatMap((family, index) => {
    const entries = entriesOf(study, family);
    progress.advance("Computing numbers", index + 1, families.length);
    return entries;
  });
}

/** Every number of a study. A pure function of the evidence: the same entries on any machine. */
export async function produceNumbers(evidence: Evidence, progress: Progress = silent): Promise<Entry[]> {
  return numbersOf(await scoreStudy(evidence, progress), progress);
}
