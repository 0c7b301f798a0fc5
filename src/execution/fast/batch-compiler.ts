import { present, unique } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { readElfFile } from "../../binary/elf-file.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { succeeded, withoutAdvice } from "../gcc/diagnosis.js";
import { areNeutral } from "../gcc/flags.js";
import { gathered } from "../gcc/in-batches.js";
import { COMPILER_LIMITS, type ObjectFile, objectFiles, runCompiler } from "../gcc/object-file.js";
import { RECENT, type Unit, unitKey } from "../gcc/program.js";
import { BATCH_FLAGS, batchText, prefixOf, readBatchDiagnostics } from "./batch-text.js";
import { type Module, moduleOf, modulesOf } from "./module.js";
import { type PlainCode, readPlain, standardInclude } from "./plain-code.js";

const BATCH_UNITS = 160;

/** `module` is undefined for code that only the system's linker can link. */
export type Compiled = { error: string } | { error?: undefined; module: Module | undefined };

export interface Compiler {
  /** Plain units that are asked for in the same turn of the event loop share gcc processes. */
  compile(unit: Unit): Promise<Compiled>;
  compileAlone(unit: Unit): Promise<ObjectFile>;
  readPlain(code: string): PlainCode | undefined;
}

interface Member {
  plain: PlainCode;
  headers: string;
  flags: readonly string[];
}

/** The same text for units that include the same standard headers, in whatever order. */
function sharedHeaders({ headers = "" }: Unit, { includes }: PlainCode): string {
  const lines = headers.split("\n").filter((line) => line.trim());
  const standard = lines.flatMap((line) => standardInclude(line) ?? []);
  const allStandard = standard.length === lines.length;
  const names = unique(allStandard ? [...standard, ...includes] : includes).sort();
  return [allStandard ? "" : headers, ...names.map((name) => `#include <${name}.h>`)].join("\n");
}

/** Undefined for a member that must be compiled alone. */
async function compileBatch(sandbox: Sandbox, members: readonly Member[]): Promise<(Compiled | undefined)[]> {
  if (members.length === 0) return [];
  const { headers, flags } = present(members[0]);
  const units = members.map(({ plain }) => plain);
  const finished = await runCompiler(sandbox, "c", [...BATCH_FLAGS, ...flags], batchText(headers, units));
  const { failed, doubtful, readStack } = readBatchDiagnostics(finished.stderr.toString());
  const heardAll = finished.stderr.length < COMPILER_LIMITS.outputBytes;

  if (heardAll && failed.size + doubtful.size > 0) {
    const isClear = (_: unknown, index: number): boolean => !failed.has(index) && !doubtful.has(index);
    const rest = await compileBatch(sandbox, members.filter(isClear));
    return members.map((member, index) => {
      const error = failed.get(index);
      if (error !== undefined) return { error: withoutAdvice(error) };
      return isClear(member, index) ? rest.shift() : undefined;
    });
  }
  if (heardAll && succeeded(finished)) {
    const object = readElfFile(present(finished.files[0]));
    const moduleFor = object && modulesOf(object);
    return members.map((_, index) => {
      const module = moduleFor?.(prefixOf(index));
      return readStack.has(index) ? { module: undefined } : module && { module };
    });
  }
  // No unit is named, as when one of them exhausts the compiler.
  if (members.length === 1) return [undefined];
  const halves = [members.slice(0, members.length >> 1), members.slice(members.length >> 1)];
  return (await Promise.all(halves.map((half) => compileBatch(sandbox, half)))).flat();
}

export function createCompiler(sandbox: Sandbox): Compiler {
  const compileAlone = objectFiles(sandbox);
  const plainOf = memoized((code: string) => code.trim(), readPlain, RECENT);
  const inBatch = gathered(
    ({ flags, headers }: Member) => `${flags}\n${headers}`,
    BATCH_UNITS,
    (members) => compileBatch(sandbox, members),
  );

  async function compile(unit: Unit): Promise<Compiled> {
    const mayShare = unit.language === "c" && areNeutral(unit.flags) && process.arch === "x64";
    const plain = mayShare ? plainOf(unit.code) : undefined;
    // A batch is judged by its warnings.
    const flags = unit.flags?.filter((flag) => flag !== "-w") ?? [];
    const batched = plain && (await inBatch({ plain, flags, headers: sharedHeaders(unit, plain) }));
    if (batched) return batched;
    const file = await compileAlone(unit);
    if (file.error !== undefined) return file;
    const object = mayShare ? readElfFile(file.bytes) : undefined;
    return { module: object && moduleOf(object) };
  }

  return { compile: memoized(unitKey, compile, RECENT), compileAlone, readPlain: plainOf };
}
