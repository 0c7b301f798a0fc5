import { groupBy, present } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { assemblyLevel, type Level } from "../../base/vocabulary.js";
import { withoutAddresses, withoutOwnAddresses } from "../duplicates.js";
import { itemIds, workingCopyOf } from "../store/folder.js";
import { readUntestedItem, type UntestedItem, type UntestedView, writeUntestedItem } from "../store/untested.js";
import type { BinaryFunction } from "./functions.js";
import { assignIds } from "./ids.js";
import { mergeBuilds } from "./merge.js";

/**
 * What two views share if one repeats the other. Each unit's copy of a header's function has its own copies of strings
 * and callees, so for such a function no address counts.
 */
function textKey({ target, file, unit }: Pick<UntestedItem, "target" | "file" | "unit">, view: UntestedView): string {
  if (unit === undefined) return withoutOwnAddresses(view);
  const texts = [view, ...(view.callees ?? [])].map(({ text }) => withoutAddresses(text));
  return [file, target, ...texts.sort()].join("\n");
}

/** One binary's functions as the views, at one level, of a tier's items. */
export class BuildInTier {
  private readonly items: Map<string, UntestedItem>;
  private readonly ids: Map<BinaryFunction, string>;
  private readonly idsByText = new Map<string, string>();

  /** `digest` is the binary's. Where another binary gave these functions this level, it refuses unless `replace`. */
  constructor(
    private readonly root: string,
    private readonly tier: string,
    private readonly level: Level,
    private readonly digest: string,
    functions: readonly BinaryFunction[],
    replace: boolean,
  ) {
    const read = workingCopyOf(root, tier);
    this.items = new Map(itemIds(root, tier).map((id) => [id, present(readUntestedItem(read, tier, id))]));
    this.ids = assignIds(functions, this.items);
    const clashes = functions.filter((fn) => this.itemOf(fn)?.views.has(level) && !this.isStored(fn));
    if (clashes[0] && !replace) {
      throw new InputError(
        `${tier} already has ${this.idOf(clashes[0])} at the level ${level}, from another binary. Give this build a ` +
          "level of its own with --level, or another program its own tier. --replace overwrites the other binary's texts.",
      );
    }
    // All of a replaced binary's texts go, so that no level mixes two builds of one program.
    const replaced = new Set(clashes.map((fn) => this.itemOf(fn)?.views.get(level)?.binary?.sha256));
    for (const [id, item] of this.items) {
      const view = item.views.get(level);
      if (view && replaced.has(view.binary?.sha256)) {
        for (const each of [level, assemblyLevel(level)]) item.views.delete(each);
        writeUntestedItem(root, tier, id, item);
      } else if (view) this.idsByText.set(textKey(item, view), id);
    }
  }

  idOf(fn: BinaryFunction): string {
    return present(this.ids.get(fn));
  }

  /** The function's item, if the tier has one from any build. */
  itemOf(fn: BinaryFunction): UntestedItem | undefined {
    const item = this.items.get(this.idOf(fn));
    return item?.views.size ? item : undefined;
  }

  isStored(fn: BinaryFunction): boolean {
    return this.itemOf(fn)?.views.get(this.level)?.binary?.sha256 === this.digest;
  }

  /** The item that already has this text at this level, if one does. */
  duplicateOf({ name, file, unit }: BinaryFunction, view: UntestedView): string | undefined {
    return this.idsByText.get(textKey({ target: name, file, unit }, view));
  }

  /** Writes the function's item, joined with what the tier had of it. */
  store(fn: BinaryFunction, added: UntestedItem): void {
    const [id, earlier] = [this.idOf(fn), this.itemOf(fn)];
    const item = earlier ? mergeBuilds(earlier, added) : added;
    writeUntestedItem(this.root, this.tier, id, item);
    this.items.set(id, item);
    this.idsByText.set(textKey(item, present(item.views.get(this.level))), id);
  }

  /** How many of the tier's items have each decompiled level, and how many have all of them. */
  countLevels(): { levels: Record<Level, number>; atAllLevels: number } {
    const levelsOfItems = [...this.items.values()].map(({ views }) =>
      [...views].flatMap(([level, { dialect }]) => (dialect === "assembly" ? [] : level)),
    );
    const byLevel = groupBy(levelsOfItems.flat(), (level) => level);
    return {
      levels: Object.fromEntries([...byLevel].map(([level, { length }]) => [level, length])),
      atAllLevels: levelsOfItems.filter(({ length }) => length > 0 && length === byLevel.size).length,
    };
  }
}
