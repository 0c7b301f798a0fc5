import { availableParallelism } from "node:os";
import { join } from "node:path";
import { groupBy, present } from "../../base/collections.js";
import { sha256 } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { withLock } from "../../base/lock.js";
import { type Progress, silent } from "../../base/progress.js";
import { assemblyLevel, type Level, parseLevel } from "../../base/vocabulary.js";
import { type DebugFunction, optimisationOf, producerOf } from "../../binary/dwarf/functions.js";
import { openBinary, readingDamaged } from "../../binary/open.js";
import { BuildInTier } from "../../corpus/binary/build-in-tier.js";
import { type BeginAnalysis, withGhidra } from "../../corpus/binary/decompile.js";
import {
  type BinaryFunction,
  chooseFunctions,
  functionExtents,
  functionsWithCode,
  isTooLarge,
  type LeftOut,
} from "../../corpus/binary/functions.js";
import { changeBetween } from "../../corpus/binary/merge.js";
import { declaredNeverReturning } from "../../corpus/binary/never-returning.js";
import { sourceFinder } from "../../corpus/binary/source.js";
import { checkTierTakes } from "../../corpus/store/folder.js";
import type { UntestedItem } from "../../corpus/store/untested.js";
import { PATHS } from "../../study/paths.js";
import { type FunctionViews, type ReasonLeftOut, viewMaker } from "./binary-views.js";

export interface BinaryImportOptions {
  /** A separate debug file, or a folder that holds it. Default: it is looked for as gdb would. */
  debug?: string;
  /** Default: the -O flag in the debug information. */
  level?: string;
  /** The folder that holds the source, or false to store none. Default: where it was when it was compiled. */
  source?: string | false;
  /** Takes only this many functions, drawn by `seed`. */
  sample?: number;
  seed?: number;
  /** The longest text that becomes an item, in characters. */
  maxLength?: number;
  /** Overwrites the texts that another binary gave at this level. */
  replace?: boolean;
  /** How many functions are decompiled at once. */
  jobs?: number;
  progress?: Progress;
}

export interface BinaryImport {
  level: Level;
  /** How many functions with code the debug information describes. */
  functions: number;
  /** The items that got their text at this level now, and those that had it from an earlier import of this binary. */
  added: string[];
  unchanged: string[];
  leftOut: LeftOut[];
  /** How many of those items have a source. */
  withSource: number;
  /** The items that have none because what was found may not be what was compiled. */
  sourceEdited: string[];
  /** How many of the tier's items have each level, and how many have all of them. */
  levels: Record<Level, number>;
  atAllLevels: number;
}

const DEFAULT_MAX_LENGTH = 20_000;
const MOST_DEFAULT_JOBS = 8;

/** The level of most functions. A program may link a few that were compiled otherwise. */
function commonestLevel(functions: readonly DebugFunction[]): Level {
  return present([...groupBy(functions, optimisationOf)].sort(([, a], [, b]) => b.length - a.length)[0])[0];
}

function whyNoFunction(leftOut: readonly LeftOut[]): string {
  if (leftOut.length === 0)
    return "Its debug information describes none. Build with -g, as DWARF 4 or 5, and without -gsplit-dwarf.";
  if (leftOut.every(({ reason }) => reason === "not-c"))
    return "None of its functions is C, and memfloor cannot ablate C++ or other languages.";
  if (leftOut.some(({ reason }) => reason === "too-large"))
    return "They are too large for a prompt. Raise --max-length.";
  if (leftOut.some(({ reason }) => reason === "main"))
    return "Only main has variables, and it cannot be an item. Build with -fno-inline to keep the functions that it calls.";
  return "Its debug information names no variable of a C function. Build with -g, not -g1 or -gline-tables-only.";
}

/** A function's rank depends only on its name, and the tier's own come first, so that all builds get one sample. */
function inDrawnOrder(functions: readonly BinaryFunction[], build: BuildInTier, seed: number): BinaryFunction[] {
  return functions
    .map((fn) => ({ fn, rank: `${build.itemOf(fn) ? 0 : 1} ${sha256(`${seed} ${fn.file} ${fn.name}`)}` }))
    .sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank)))
    .map(({ fn }) => fn);
}

async function importFunctions(
  root: string,
  tier: string,
  path: string,
  options: BinaryImportOptions,
  beginAnalysis: BeginAnalysis,
): Promise<BinaryImport> {
  const { sample, seed = 0, maxLength = DEFAULT_MAX_LENGTH, replace = false, progress = silent } = options;
  const { jobs = Math.min(availableParallelism(), MOST_DEFAULT_JOBS) } = options;
  const binary = openBinary(path, options.debug);
  const findSource = sourceFinder(binary, options.source);
  const fromDebugInfo = <T>(read: () => T): T => readingDamaged(binary.debugFile.path, read);
  const all = fromDebugInfo(() => functionsWithCode(binary));
  const { chosen, leftOut } = fromDebugInfo(() => chooseFunctions(binary, all, maxLength));
  if (chosen.length === 0) throw new InputError(`${path} has no function to import. ${whyNoFunction(leftOut)}`);
  const level = parseLevel(options.level ?? commonestLevel(chosen));
  const digest = sha256(binary.bytes);
  const build = new BuildInTier(root, tier, level, digest, chosen, replace);
  const edited = new Set<BinaryFunction>();
  const withItsSource = (fn: BinaryFunction, item: UntestedItem): UntestedItem => {
    const { isEdited, ...found } = fromDebugInfo(() => findSource(fn, item.variables));
    if (isEdited) edited.add(fn);
    return { ...item, ...found };
  };

  /** Stores one function's item, or says why it gives none. */
  const store = (
    fn: BinaryFunction,
    made: FunctionViews | ReasonLeftOut,
    ghidra: string,
  ): ReasonLeftOut | undefined => {
    if ("reason" in made) return made;
    const { variables, decompiled, assembly } = made;
    const from = { binary: { sha256: digest, producer: producerOf(fn), ghidra } };
    const views = new Map([[level, { ...decompiled, ...from }]]);
    if (assembly) views.set(assemblyLevel(level), { ...assembly, ...from });
    const item = withItsSource(fn, { target: fn.name, file: fn.file, unit: fn.unit, variables, views });
    const earlier = build.itemOf(fn);
    const change = earlier && changeBetween(earlier, item);
    if (change) return { reason: "changed", detail: change };
    const original = build.duplicateOf(fn, decompiled);
    if (original) return { reason: "duplicate", detail: `the same text as ${original}` };
    build.store(fn, item);
    return undefined;
  };

  const unchanged = chosen.filter((fn) => build.isStored(fn));
  for (const fn of unchanged) {
    const item = present(build.itemOf(fn));
    const sourced = item.source === undefined ? withItsSource(fn, item) : undefined;
    if (sourced?.source) build.store(fn, sourced);
  }
  const waiting = (sample === undefined ? chosen : inDrawnOrder(chosen, build, seed)).filter(
    (fn) => !build.isStored(fn),
  );
  const added: BinaryFunction[] = [];
  const wanted = (): number => Math.min(waiting.length, (sample ?? chosen.length) - unchanged.length - added.length);
  if (wanted() > 0) {
    progress.notice(`Ghidra is analysing ${path}, which has ${all.length} functions.`);
    const tooLarge = all.filter((fn) => isTooLarge(fn, maxLength)).map(({ address }) => address);
    const neverReturning = fromDebugInfo(() => declaredNeverReturning(binary, all));
    const known = { extents: functionExtents(binary, all), tooLarge, neverReturning };
    const analysing = await beginAnalysis(binary, known, jobs);
    // The other core is idle while Ghidra analyses.
    const viewsOf = await viewMaker(binary, all, maxLength, progress);
    const analysed = await analysing();
    // A sample is topped up for each function that is left out.
    for (let done = 0; wanted() > 0; ) {
      const batch = waiting.splice(0, wanted());
      const total = done + batch.length;
      for await (const [fn, response] of analysed.decompile(batch)) {
        const omission = store(fn, viewsOf(fn, response, analysed.base), analysed.ghidra);
        if (omission) leftOut.push({ function: fn.name, ...omission });
        else added.push(fn);
        progress.advance("Decompiling", ++done, total, fn.name);
      }
    }
  }
  const sourceless = [...added, ...unchanged].filter((fn) => build.itemOf(fn)?.source === undefined);
  return {
    level,
    functions: all.length,
    added: added.map((fn) => build.idOf(fn)),
    unchanged: unchanged.map((fn) => build.idOf(fn)),
    leftOut,
    withSource: added.length + unchanged.length - sourceless.length,
    sourceEdited: sourceless.flatMap((fn) => (edited.has(fn) ? build.idOf(fn) : [])),
    ...build.countLevels(),
  };
}

/**
 * Makes an item of each function of an executable or a shared library, or adds a view to the item that the tier already
 * has of it. Each is stored as soon as it is done, so a stopped import resumes. The binary is never run.
 */
export async function importBinary(
  root: string,
  tier: string,
  path: string,
  options: BinaryImportOptions = {},
): Promise<BinaryImport> {
  checkTierTakes(root, tier, "untested");
  return withLock(join(root, PATHS.private, "building"), () =>
    withGhidra((beginAnalysis) => importFunctions(root, tier, path, options, beginAnalysis)),
  );
}
