import { join } from "node:path";
import { sha256 } from "../base/digest.js";
import { Refusal } from "../base/errors.js";
import { namesIn, readIfPresent } from "../base/folder.js";
import { PATHS } from "../study/paths.js";
import { parseStored } from "../study/stored.js";
import { type Registration, recordSchema } from "./record.js";

/** The path of a record: 0 is the registration, 1 the first amendment, and so on. */
export function recordPath(index: number): string {
  return index === 0 ? PATHS.record : `${PATHS.amendments}/${String(index).padStart(4, "0")}.json`;
}

/** The registration and its amendments, oldest first. An unregistered study has none. */
export function readHistory(root: string): Registration[] {
  const amendments = namesIn(join(root, PATHS.amendments)).filter((name) => /^\d{4}\.json$/.test(name));
  const history: Registration[] = [];
  for (let index = 0; index <= amendments.length; index++) {
    const path = recordPath(index);
    const bytes = readIfPresent(join(root, path));
    if (!bytes && amendments.length === 0) break;
    if (!bytes) throw new Refusal(`${path} is missing. Restore it: git checkout HEAD -- ${path}`);
    const record = parseStored(recordSchema, bytes.toString(), path);
    const previous = history.at(-1);
    if (record.previous !== (previous?.digest ?? null)) {
      throw new Refusal(`${previous?.path ?? path} has changed since it was registered. Restore it from git.`);
    }
    history.push({ ...record, path, digest: sha256(bytes) });
  }
  return history;
}

/** The latest record, which is the one in force. */
export function currentRegistration(history: readonly Registration[]): Registration {
  const current = history.at(-1);
  if (!current) throw new Refusal(`${PATHS.plan} is not registered. Register it with: memfloor register`);
  return current;
}

/** The record that a run names by its digest. */
export function registrationOf(history: readonly Registration[], digest: string, run: string): Registration {
  const record = history.find((candidate) => candidate.digest === digest);
  if (!record)
    throw new Refusal(
      `Run ${run} was made under a record that ${PATHS.registration}/ no longer holds. Restore it from git.`,
    );
  return record;
}
