import * as z from "zod";
import { unique } from "../../base/collections.js";
import { appendLog, readLog } from "../../study/log.js";
import { manifestPath } from "../../study/paths.js";
import type { OpenStudy } from "../open-study.js";

/** Says and logs that sealed novel items are about to leave this machine, once for each tier's seal and recipient. */
export function noteExposure({ root, record, progress }: OpenStudy, tiers: string[], recipient: string): void {
  const told = readLog(root, ["exposure"], { seal: z.string(), recipient: z.string() });
  for (const tier of unique(tiers).filter((name) => record.plan.tiers[name]?.novel)) {
    const seal = record.files[manifestPath(tier)];
    if (told.some((entry) => entry.seal === seal && entry.recipient === recipient)) continue;
    const summary = `The sealed novel items of ${tier} go to ${recipient}. They may not be novel to its later models.`;
    progress.notice(summary);
    appendLog(root, "exposure", summary, { tier, seal, recipient });
  }
}
