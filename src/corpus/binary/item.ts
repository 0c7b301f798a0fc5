import { unique } from "../../base/collections.js";
import { AT, TAG } from "../../binary/dwarf/codes.js";
import { namesOf, numberOf, textOf } from "../../binary/dwarf/entries.js";
import { type DebugFunction, inlinedCodeOf } from "../../binary/dwarf/functions.js";
import { fieldFinder, structFinder } from "../../binary/dwarf/structs.js";
import { declaredVariables, readDebugVariables } from "../../binary/dwarf/variables.js";
import type { OpenBinary } from "../../binary/open.js";
import type { FunctionOfBinary } from "../../decompilers/ghidra/driver/protocol.js";
import { sortedByName } from "../build/image.js";
import { findSites } from "../build/sites.js";
import type { UntestedItem } from "../store/untested.js";
import type { BinaryFunction } from "./functions.js";
import { hideNames, type ProjectNames } from "./hide-names.js";

/**
 * Ghidra's stack analyzer is skipped for speed. All that it changes in a text is that `uStack_18` is called `local_18`,
 * which is how a built item and any user of Ghidra have it.
 */
const asLocals = (text: string): string =>
  text.replace(/\b(_(?!Stack))?[pa]*[A-Za-z_]?Stack_(?=[0-9a-f]+(?:_\d+)?\b)/g, "$1local_");

/** Makes the function that turns Ghidra's text of the function at an address into the text that a model sees. */
export function textCleaner(
  project: ProjectNames,
  functions: readonly DebugFunction[],
): (address: number, text: string) => string {
  const byAddress = new Map(functions.map((fn) => [fn.address, fn]));
  return (address, text) => {
    const fn = byAddress.get(address);
    return hideNames(asLocals(text), project, fn ? namesOf(declaredVariables(fn)) : []);
  };
}

export interface FunctionTruth {
  variables: UntestedItem["variables"];
  sites: Record<string, number>;
}

/** Makes the function that joins Ghidra's reading of a function with what the debug information says of it. */
export function truthReader(
  binary: OpenBinary,
): (fn: BinaryFunction, found: FunctionOfBinary, base: number) => FunctionTruth {
  const [structsOf, fieldsOn] = [structFinder(binary.info), fieldFinder(binary.info)];
  return (fn, { function: printed, frame, accesses }, base) => {
    const debug = readDebugVariables(fn, binary.machine, frame);
    const own = fn.variables.map((entry) => ({
      name: textOf(entry, AT.name) ?? "",
      kind: entry.tag === TAG.parameter ? ("parameter" as const) : ("local" as const),
      line: numberOf(entry, AT.line) ?? 0,
    }));
    const sites = findSites(sortedByName(printed.variables), debug, own, base);
    const inlined = inlinedCodeOf(fn.code);
    const fields = accesses.flatMap(({ variable, path, bytes, at }) => {
      const pointer = fn.variables[sites[variable] ?? -1];
      const isOwn = !inlined.some(({ from, to }) => from <= at - base && at - base < to);
      return pointer && isOwn ? fieldsOn(pointer, path, bytes) : [];
    });
    return {
      variables: [
        ...own,
        ...sortedByName(structsOf(fn.variables)).map((struct) => ({ ...struct, kind: "struct" as const })),
        ...unique(fields)
          .sort()
          .map((name) => ({ name, kind: "field" as const })),
      ],
      sites: Object.fromEntries(Object.entries(sites).map(([name, at]) => [asLocals(name), at])),
    };
  };
}
