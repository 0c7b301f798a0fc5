import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { InputError } from "../base/errors.js";
import { readText } from "../base/text.js";
import { tierPath } from "../study/paths.js";
import { describeItem } from "./source/describe.js";
import { targetMarker } from "./split.js";
import { checkTierTakes, itemIds, MOST_SOURCE_BYTES, readSource } from "./store/folder.js";
import { ITEM_ID, itemPath } from "./store/layout.js";

/** An item on its way into a tier. */
export interface NewItem {
  id: string;
  source: string;
  /** Where it came from, for messages. */
  origin: string;
}

export interface Added {
  added: string[];
  /** Those that the tier already held, byte for byte. */
  unchanged: string[];
}

/** A name with its accents dropped, and `_` for whatever else an id may not hold. */
export function toItemId(name: string): string {
  return name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+|^-/g, "_");
}

/** Reads one C file as an item. `target` names the function to study, and is written into the item as a comment. */
export function readItemFile(path: string, target?: string): NewItem {
  const text = readText(path, MOST_SOURCE_BYTES);
  const source = `${target ? targetMarker(target) : ""}${text}${text.endsWith("\n") ? "" : "\n"}`;
  const name = toItemId(parse(path).name);
  const found = describeItem(source, name, path).target;
  if (target && target !== found) throw new InputError(`${path} defines no function ${target}.`);
  return { id: /[A-Za-z0-9]/.test(name) ? name : found, source, origin: path };
}

/** Writes all of the items or none. Overwriting a different item of the same id needs `replace`. */
export function addItems(root: string, tier: string, items: readonly NewItem[], replace = false): Added {
  checkTierTakes(root, tier, "tested");
  // Some file systems do not tell letter case apart.
  const held = new Map(itemIds(root, tier).map((id) => [id.toLowerCase(), id]));
  const origins = new Map<string, string>();
  const fresh = items.filter(({ id, source, origin }) => {
    const key = id.toLowerCase();
    if (!ITEM_ID.test(id)) throw new InputError(`${origin}: "${id}" is too long for an item's name.`);
    if (origins.has(key)) throw new InputError(`${origins.get(key)} and ${origin} would both be the item ${id}.`);
    origins.set(key, origin);
    if ((held.get(key) ?? id) !== id)
      throw new InputError(`${origin}: ${tier} already has ${held.get(key)}. Rename it.`);
    if (!existsSync(join(root, itemPath(tier, id)))) return true;
    const differs = readSource(root, tier, id) !== source;
    if (differs && !replace) {
      throw new InputError(`${origin}: ${itemPath(tier, id)} holds another item. Use another tier, or --replace.`);
    }
    return differs;
  });
  mkdirSync(join(root, tierPath(tier)), { recursive: true });
  for (const { id, source } of fresh) writeFileSync(join(root, itemPath(tier, id)), source);
  const added = new Set(fresh.map(({ id }) => id));
  return { added: [...added], unchanged: items.map(({ id }) => id).filter((id) => !added.has(id)) };
}
