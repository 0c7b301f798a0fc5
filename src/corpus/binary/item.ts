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
          printed.text,
          project,
          debug.map(({ name }) => name),
        ),
        name: printed.name,
        sites,
      },
    };
  };
}
