import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { sha256 } from "../../base/digest.js";
import { parseJson } from "../../base/json.js";
import { type Files, MANIFEST } from "../../report/outputs.js";
import { releaseSchema } from "../../study/stored.js";

/** A manifest comes with the study, so it is believed only about paths that a report could have. */
const REPORT_PATH = /^(?:(?:figures|tables)\/[a-z0-9-]+\.[a-z]+|report\.html|numbers\.tex)$/;

const manifestSchema = z.object({
  format: z.literal(1),
  memfloor: releaseSchema,
  files: z.record(z.string(), z.string()),
});

export interface ReportManifest {
  /** The release that drew the report. */
  release: string;
  /** The listed files that still have their digests. */
  untouched: Files;
  /** The listed files that were changed or removed since. */
  altered: string[];
}

/** What the last `figures` wrote into `folder`. Undefined if its manifest is missing or damaged. */
export function readReportManifest(folder: string): ReportManifest | undefined {
  const contentOf = (name: string): Buffer | undefined => {
    const path = join(folder, name);
    return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  };
  const { data } = manifestSchema.safeParse(parseJson(String(contentOf(MANIFEST))));
  if (!data) return undefined;
  const manifest: ReportManifest = { release: data.memfloor, untouched: new Map(), altered: [] };
  for (const name of Object.keys(data.files).filter((name) => REPORT_PATH.test(name))) {
    const content = contentOf(name);
    if (content && sha256(content) === data.files[name]) manifest.untouched.set(name, content);
    else manifest.altered.push(name);
  }
  return manifest;
}
