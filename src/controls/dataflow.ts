import { present } from "../base/collections.js";
import type { Naming } from "./naming.js";
import { namesForRole } from "./roles.js";
import { findUses } from "./uses.js";

/** The positive control: names each variable for what all its uses do with it, so scrambling must hurt it. */
export const nameByDataflow: Naming = ({ parameters, locals }, definition, take) => {
  const declared = [...parameters, ...locals].map(({ name }) => name);
  const uses = findUses(definition, declared);
  const isParameter = new Set(parameters.map(({ name }) => name));
  // Parameters choose first, then locals in order of first use, so that the outer loop gets `i`.
  const order = new Set([...isParameter, ...uses.keys()]);
  const names = new Map(
    [...order].map((name) => [name, take(namesForRole(present(uses.get(name)), isParameter.has(name)))]),
  );
  return declared.map((name) => present(names.get(name)));
};
