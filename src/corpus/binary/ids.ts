import { groupBy } from "../../base/collections.js";
import { toItemId } from "../add.js";
import type { UntestedItem } from "../store/untested.js";
import type { BinaryFunction } from "./functions.js";

/** This leaves room in an id for a file's name and a number. */
const MOST_NAME_LENGTH = 60;

/**
 * The id of each function's item. A function that the tier already holds, from any build, keeps its id. A new one is
 * named after itself, and also after its file or unit if another function has that name: `fill-inflate`.
 */
export function assignIds(
  functions: readonly BinaryFunction[],
  held: ReadonlyMap<string, Pick<UntestedItem, "target" | "file" | "unit">>,
): Map<BinaryFunction, string> {
  const heldIds = groupBy(held, ([, { target, file, unit }]) => `${file} ${unit} ${target}`);
  const namesakes = groupBy(functions, ({ name }) => name.toLowerCase());
  // Some file systems do not tell letter case apart.
  const taken = new Set([...held.keys()].map((id) => id.toLowerCase()));
  const newId = ({ name, file, unit }: BinaryFunction): string => {
    const plain = toItemId(name).slice(0, MOST_NAME_LENGTH);
    const withFile = `${plain}-${toItemId((unit ?? file).replace(/\.\w+$/, "")).slice(0, 30)}`;
    let id = namesakes.get(name.toLowerCase())?.length === 1 && !taken.has(plain.toLowerCase()) ? plain : withFile;
    for (let number = 2; taken.has(id.toLowerCase()); number++) id = `${withFile}-${number}`;
    taken.add(id.toLowerCase());
    return id;
  };
  const byPath = functions.toSorted((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
  return new Map(byPath.map((fn) => [fn, heldIds.get(`${fn.file} ${fn.unit} ${fn.name}`)?.shift()?.[0] ?? newId(fn)]));
}
