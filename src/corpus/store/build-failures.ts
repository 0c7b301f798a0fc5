import { rmSync } from "node:fs";
import { writeWhole } from "../../base/atomic-write.js";
import { sha256 } from "../../base/digest.js";
import { readIfPresent } from "../../base/folder.js";
import { cachePath } from "../../base/locations.js";

/** A failure belongs to an item's text, so it is kept by that text's digest, and an edit leaves it behind. */
const pathOf = (tier: string, id: string, source: string): string =>
  cachePath("build-failures", sha256(`${tier}/${id}\n${source}`));

/** Remembers why an item could not be built or, with no message, that it now could. */
export function noteBuild(tier: string, id: string, source: string, failure?: string): void {
  if (failure === undefined) rmSync(pathOf(tier, id, source), { force: true });
  else writeWhole(pathOf(tier, id, source), failure);
}

/** Why the last build of this item, as it stands, failed on this machine. */
export const buildFailureOf = (tier: string, id: string, source: string): string | undefined =>
  readIfPresent(pathOf(tier, id, source))?.toString();
