import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { writeWhole } from "../../base/atomic-write.js";
import { parseJson } from "../../base/json.js";
import { changesTo, readObjects } from "../../registration/git.js";
import type { Registration } from "../../registration/record.js";
import { logFolder, logPaths } from "../../study/log.js";
import { PATHS } from "../../study/paths.js";
import { listRuns } from "../evidence/run-folder.js";

/** The fields by which an entry names the records and runs that it is about. */
const subjects = z.object({
  digest: z.string().optional(),
  registration: z.string().optional(),
  run: z.string().optional(),
  runs: z.array(z.string()).default([]),
});

/** Copies the log's new entries into the vault. */
export function keepLog(root: string, vault: string): void {
  for (const path of logPaths(root).filter((path) => !existsSync(join(vault, path)))) {
    writeWhole(join(vault, path), readFileSync(join(root, path)));
  }
}

/**
 * Puts back the log entries that the tree has lost, and returns their paths. Those are each entry or note that a commit
 * behind HEAD held, and each entry in the vault that is about this branch's records and runs.
 */
export async function restoreLog(root: string, vault: string, history: readonly Registration[]): Promise<string[]> {
  logFolder(root);
  keepLog(root, vault);
  const isLost = (path: string): boolean => !existsSync(join(root, path));
  const restored: string[] = [];
  const restore = (path: string, content: Buffer | undefined): void => {
    if (!content || !isLost(path)) return;
    writeWhole(join(root, path), content);
    restored.push(path);
  };

  const lost = (
    await changesTo(
      root,
      [PATHS.log, PATHS.elsewhere].map((folder) => `:(glob)${folder}/*.json`),
    )
  ).filter(({ path, blob }) => blob && isLost(path));
  const contents = await readObjects(
    root,
    lost.map(({ blob }) => blob ?? ""),
  );
  for (const [index, { path }] of lost.entries()) restore(path, contents[index]);

  const runs = listRuns(root);
  for (const path of logPaths(vault).filter(isLost)) {
    const content = readFileSync(join(vault, path));
    const about = subjects.safeParse(parseJson(content.toString())).data;
    const record = about?.digest ?? about?.registration;
    const belongsHere =
      about !== undefined &&
      (record === undefined || history.some(({ digest }) => digest === record)) &&
      (about.run === undefined || runs.some(({ id }) => id === about.run)) &&
      (about.digest !== undefined || about.runs.every((id) => runs.some((run) => run.id === id && run.end)));
    if (belongsHere) restore(path, content);
  }
  return restored;
}
