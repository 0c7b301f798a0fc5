import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { unique } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { readNumbers } from "../../numbers/parse.js";
import type { Omission } from "../../report/exhibit.js";
import { MANIFEST, PAGE, publishedNumbers } from "../../report/outputs.js";
import { renderReport } from "../../report/render.js";
import { PATHS } from "../../study/paths.js";

export interface WrittenFigures {
  /** The path of report.html. */
  report: string;
  /** Relative to the report's folder, as is `removed`. */
  files: string[];
  removed: string[];
  omitted: Omission[];
}

/** A manifest comes with the study, so it is believed only about paths that a report could have. */
const OWN_PATH = /^(?:figures|tables)\/[a-z0-9-]+\.[a-z]+$/;
const manifestSchema = z.object({ format: z.literal(1), files: z.record(z.string(), z.string()) });

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** The files that the last report wrote and that nobody has changed since. A damaged manifest vouches for none. */
function untouchedOutputs(folder: string): string[] {
  const contentOf = (path: string): Buffer | undefined =>
    statOf(join(folder, path))?.isFile() ? readFileSync(join(folder, path)) : undefined;
  try {
    const { files } = manifestSchema.parse(JSON.parse(String(contentOf(MANIFEST))));
    return Object.keys(files).filter((path) => {
      const content = OWN_PATH.test(path) && contentOf(path);
      return content && sha256(content) === files[path];
    });
  } catch {
    return [];
  }
}

function readStudyNumbers(root: string) {
  const path = join(root, PATHS.numbers);
  if (!existsSync(path)) throw new InputError(`${path} does not exist. Write it with: memfloor analyze`);
  return readNumbers(path);
}

/**
 * Draws analysis/ from NUMBERS.md. With `published` it draws analysis/published/ from the paper's printed values, and
 * `root` need not be a study.
 */
export async function writeFigures(root: string, { published = false } = {}): Promise<WrittenFigures> {
  const { files, omitted } = await renderReport(published ? publishedNumbers() : readStudyNumbers(root));
  const analysis = join(root, PATHS.analysis);
  const folder = published ? join(analysis, "published") : analysis;
  // Links are never followed: in someone else's study one could lead to any file of the user's.
  for (const path of unique([analysis, folder, join(folder, "figures"), join(folder, "tables")])) {
    if (statOf(path)?.isDirectory() === false) {
      throw new InputError(`${path} is a link or a file, where figures needs a folder. Move it away.`);
    }
  }
  const removed = untouchedOutputs(folder).filter((path) => !files.has(path));
  for (const path of removed) rmSync(join(folder, path));
  for (const [name, content] of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    writeFileSync(path, content);
  }
  return { report: join(folder, PAGE), files: [...files.keys()], removed, omitted };
}
