import { unique } from "../../base/collections.js";
import { TAG } from "../../binary/dwarf/codes.js";
import { fieldFinder, structNamesOf } from "../../binary/dwarf/structs.js";
import { readDebugVariables } from "../../binary/dwarf/variables.js";
import type { OpenBinary } from "../../binary/open.js";
import type { FunctionOfBinary } from "../../decompilers/ghidra/driver/protocol.js";
import { sortedByName } from "../build/image.js";
import { findSites } from "../build/sites.js";
import type { UntestedItem, UntestedView } from "../store/untested.js";
import type { BinaryFunction } from "./functions.js";
import { hideNames, projectNamesOf } from "./hide-names.js";

export interface ReadFunction {
  variables: UntestedItem["variables"];
  view: UntestedView;
}

/**
 * Ghidra's stack analyzer is skipped for speed. All that it changes in a text is that `uStack_18` is called `local_18`,
 * which is how a built item and any user of Ghidra have it.
 */
const asLocals = (text: string): string =>
  text.replace(/\b(_(?!Stack))?[pa]*[A-Za-z_]?Stack_(?=[0-9a-f]+(?:_\d+)?\b)/g, "$1local_");

/** Makes the function that joins Ghidra's reading of a function with what the debug information says of it. */
export function functionReader(
  binary: OpenBinary,
): (fn: BinaryFunction, found: FunctionOfBinary, base: number) => ReadFunction {
  const project = projectNamesOf(binary);
  const fieldsOn = fieldFinder(binary.info);
  return (fn, { function: printed, frame, accesses }, base) => {
    const debug = readDebugVariables(fn, binary.machine, frame);
    const sites = findSites(sortedByName(printed.variables), debug, debug, base);
    const structs = sortedByName(
      fn.variables.map(structNamesOf).flatMap(([name, synonym]) => (name ? { name, synonym } : [])),
    );
    const fields = Object.entries(sites).flatMap(([name, index]) => {
      const variable = fn.variables[index];
      return variable ? (accesses[name] ?? []).flatMap((path) => fieldsOn(variable, path)) : [];
    });
    return {
      variables: [
        ...debug.map(({ name, line }, at) => ({
          name,
          kind: fn.variables[at]?.tag === TAG.parameter ? ("parameter" as const) : ("local" as const),
          line,
        })),
        ...structs.map((struct) => ({ ...struct, kind: "struct" as const })),
        ...unique(fields)
          .sort()
          .map((name) => ({ name, kind: "field" as const })),
      ],
      view: {
        text: hideNames(
          asLocals(printed.text),
          project,
          debug.map(({ name }) => name),
        ),
        name: printed.name,
        sites: Object.fromEntries(Object.entries(sites).map(([name, index]) => [asLocals(name), index])),
      },
    };
  };
}
