import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shortDigest } from "../../base/digest.js";
import { messageOf, Refusal } from "../../base/errors.js";
import { readIfPresent } from "../../base/folder.js";
import type { Registration } from "../../registration/record.js";
import { listRuns } from "../../run/evidence/run-folder.js";
import { timestampPath } from "../../study/paths.js";

/** Checks, with no network, the token of each record whose plan names an authority. */
export async function checkTimestamps(root: string, history: readonly Registration[]): Promise<string> {
  const { CLOCK_TOLERANCE_MS, readTimestamp } = await import("../../registration/timestamp.js");
  const runs = listRuns(root);
  const lines: string[] = [];
  for (const { path, digest } of history.filter(({ plan }) => plan.timestamp_url)) {
    const token = readIfPresent(join(root, timestampPath(path)));
    if (!token) throw new Refusal(`${timestampPath(path)} is missing. Restore it from git.`);
    const { time, authority, fingerprint, isTrusted } = await readTimestamp(
      token,
      readFileSync(join(root, path)),
    ).catch((error) =>
      Promise.reject(new Refusal(`${timestampPath(path)} does not vouch for ${path}: ${messageOf(error)}`)),
    );
    const earlier = runs.find(
      ({ start }) => start.registration === digest && Date.parse(start.date) < time.getTime() - CLOCK_TOLERANCE_MS,
    );
    if (earlier) throw new Refusal(`Run ${earlier.id} began before ${path} was stamped, at ${time.toISOString()}.`);
    const doubt = isTrusted
      ? ""
      : ` No public root vouches for that certificate (${shortDigest(fingerprint)}): judge it yourself.`;
    lines.push(`${path} existed at ${time.toISOString()}, says ${authority}.${doubt}`);
  }
  return lines.join("\n");
}
