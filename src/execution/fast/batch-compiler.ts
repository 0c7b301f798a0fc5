import { present, unique } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { readElfFile } from "../../binary/elf-file.js";
import { type PlainCode, standardInclude } from "../../c/plain-code.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { succeeded, withoutAdvice } from "../gcc/diagnosis.js";
import { inBatches } from "../gcc/in-batches.js";
import { COMPILER_LIMITS, runCompiler } from "../gcc/object-file.js";
import type { PlainBuilder } from "../gcc/plain-builder.js";
import { CACHE_SIZE, type Unit, unitKey } from "../gcc/program.js";
import { BATCH_FLAGS, batchText, prefixOf, readBatchDiagnostics } from "./batch-text.js";
import { type Module, moduleOf, modulesOf } from "./module.js";

const BATCH_UNITS = 160;

/** `module` is undefined for code that only the system's linker can link. */
export type CompiledUnit = { error: string } | { error?: undefined; module: Module | undefined };

interface BatchMember {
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

/** Each member's result, or undefined for one that must be compiled alone. */
async function compileBatch(sandbox: Sandbox, members: readonly BatchMember[]): Promise<(CompiledUnit | undefined)[]> {
  if (members.length === 0) return [];
  const { headers, flags } = present(members[0]);
  const units = members.map(({ plain }) => plain);
  const finished = await runCompiler(sandbox, "c", [...BATCH_FLAGS, ...flags], batchText(headers, units));
  const { failed, doubtful, readingUnset } = readBatchDiagnostics(finished.stderr.toString());
  const hasAllDiagnostics = finished.stderr.length < COMPILER_LIMITS.outputBytes;

  if (hasAllDiagnostics && failed.size + doubtful.size > 0) {
    const isClear = (_: unknown, index: number): boolean => !failed.has(index) && !doubtful.has(index);
    const rest = await compileBatch(sandbox, members.filter(isClear));
    return members.map((member, index) => {
      const error = failed.get(index);
      if (error !== undefined) return { error: withoutAdvice(error) };
      return isClear(member, index) ? rest.shift() : undefined;
    });
  }
  if (hasAllDiagnostics && succeeded(finished)) {
    const object = readElfFile(present(finished.files[0]));
    const moduleFor = object && modulesOf(object);
    return members.map((_, index) => {
      const module = moduleFor?.(prefixOf(index));
      return readingUnset.has(index) && !flags.includes("-mfentry") ? { module: undefined } : module && { module };
    });
  }
  // gcc failed and blamed no unit, as when one of them exhausts its memory. Halving the batch finds that one.
  if (members.length === 1) return [undefined];
  const halves = [members.slice(0, members.length >> 1), members.slice(members.length >> 1)];
  return (await Promise.all(halves.map((half) => compileBatch(sandbox, half)))).flat();
}

/** Makes the function that compiles a C unit: in a batch if it is plain, and alone if not or if the batch leaves doubt. */
export function createBatchCompiler(
  builder: PlainBuilder,
  plainOf: (code: string) => PlainCode | undefined,
): (unit: Unit) => Promise<CompiledUnit> {
  const compileInBatch = inBatches(
    ({ flags, headers }: BatchMember) => `${flags}\n${headers}`,
    BATCH_UNITS,
    (members) => compileBatch(builder.sandbox, members),
  );

  async function compile(unit: Unit): Promise<CompiledUnit> {
    const plain = plainOf(unit.code);
    const member = plain && { plain, flags: unit.flags ?? [], headers: sharedHeaders(unit, plain) };
    const batched = member && (await compileInBatch(member));
    if (batched) return batched;
    const file = await builder.compile(unit);
    if (file.error !== undefined) return file;
    const object = readElfFile(file.bytes);
    return { module: object && moduleOf(object) };
  }

  return memoized(unitKey, compile, CACHE_SIZE);
}
