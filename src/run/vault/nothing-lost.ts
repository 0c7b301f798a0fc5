import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { unique } from "../../base/collections.js";
import { Refusal } from "../../base/errors.js";
import { changesTo, readObjects } from "../../registration/git.js";
import { listDifferences } from "../../registration/manifest.js";
import type { Registration } from "../../registration/record.js";
import { PATHS } from "../../study/paths.js";
import { END_FILE, START_FILE } from "../evidence/run-folder.js";
import { uncountedResults } from "./results-elsewhere.js";
import { findVault } from "./vault.js";

const REMEDY = "Evidence is never removed. Put it back with: memfloor run";

/**
 * Refuses a tree that lacks a run or a log entry which a commit behind HEAD held, or whose standings ignore results that
 * the repository holds elsewhere. An older checkout lacks nothing in this sense. It writes nothing.
 */
export async function assertNothingLost(root: string, history: readonly Registration[]): Promise<void> {
  const [changes, [uncounted]] = await Promise.all([
    changesTo(
      root,
      [`${PATHS.runs}/[0-9]*`, PATHS.elsewhere, PATHS.log].map((folder) => `:(glob)${folder}/*.json`),
    ),
    uncountedResults(root, findVault(root)),
  ]);
  const lost = changes.filter(({ path, blob }) => blob && !existsSync(join(root, path)));
  const contents = await readObjects(
    root,
    lost.map(({ blob }) => blob ?? ""),
  );
  // A run that began or ended under a record which lost a merge conflict is rightly gone. The vault keeps it.
  const isOurs = (content: Buffer | undefined): boolean =>
    history.some(({ digest }) => content?.includes(`"registration": "${digest}"`));
  const setAside = lost.filter(({ path }, index) => path.endsWith(START_FILE) && !isOurs(contents[index]));
  const missing = lost
    .filter(({ path }, index) => !path.endsWith(END_FILE) || isOurs(contents[index]))
    .filter(({ path }) => !setAside.some((start) => dirname(start.path) === dirname(path)));
  if (missing.length > 0) {
    const listed = listDifferences(unique(missing.map(({ path }) => path)).map((path) => ({ path, state: "missing" })));
    throw new Refusal(`These were committed, and are gone:\n${listed}\n${REMEDY}`);
  }
  if (uncounted) {
    const late = history.find(({ digest }) => uncounted.before.includes(digest));
    throw new Refusal(
      `Run ${uncounted.run} had results on another branch or in another clone before ${late?.path} was in force, and ` +
        `the standings here do not count them. ${REMEDY}`,
    );
  }
}
