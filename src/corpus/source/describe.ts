import { present } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { readFunctions } from "../../c/functions.js";
import type { TestedItem } from "../item.js";
import { targetOf } from "../split.js";
import { measureDifficulty } from "./difficulty.js";

/** A variable's name and the line that declares it, which is how debug information identifies it. */
export interface DeclaredName {
  name: string;
  line: number;
}

/** What can be read from an item's source without compiling it. */
export interface ItemDescription extends Pick<TestedItem, "target" | "variables" | "difficulty"> {
  /** In the order of `variables`. */
  declared: DeclaredName[];
}

/** `path` is for messages. */
export function describeItem(source: string, id: string, path: string): ItemDescription {
  return describeFunction(source, () => targetOf(source, id), path);
}

/** `findTarget` may throw an InputError, as reading the source may. Either way the message then starts with `path`. */
export function describeFunction(source: string, findTarget: () => string, path: string): ItemDescription {
  try {
    const target = findTarget();
    const { parameters, locals } = present(readFunctions(source).find(({ name }) => name === target));
    return {
      target,
      variables: [
        ...parameters.map(({ name }) => ({ name, kind: "parameter" as const })),
        ...locals.map(({ name }) => ({ name, kind: "local" as const })),
      ],
      difficulty: measureDifficulty(source, target),
      declared: [...parameters, ...locals].map(({ name, start }) => ({
        name,
        line: source.slice(0, start).split("\n").length,
      })),
    };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
