/**
 * All the pilots of one model share a ledger, in the vault and copied to pilots/. A call's id there holds a digest of
 * its request, so a pilot that is repeated makes only the calls that have changed.
 */
import { join } from "node:path";
import { unique } from "../../base/collections.js";
import { sha256, shortDigest } from "../../base/digest.js";
import { namesIn } from "../../base/folder.js";
import type { Item } from "../../corpus/item.js";
import type { Pilot, Registration } from "../../registration/record.js";
import { PATHS } from "../../study/paths.js";
import { readLedger } from "../ledger/state.js";

/** The same for one function in any tier and under any id. */
export function fingerprintOf({ source, levels }: Item): string {
  return shortDigest(sha256(source ?? Object.values(levels)[0]?.text ?? ""));
}

/** `cellId` is the id that the call would have in a run, and `request` is all that it sends. */
export function pilotCallId(cellId: string, item: Item, request: unknown): string {
  return `${cellId}/${fingerprintOf(item)}/${shortDigest(sha256(JSON.stringify(request)))}`;
}

function readPilot(folder: string, id: string): Pilot {
  const { replies, batches, committedUsd } = readLedger(folder);
  const calls = [...replies.keys(), ...[...batches.values()].flatMap((batch) => [...batch.calls.keys()])];
  const items = calls.map((call) => {
    const parts = call.split("/");
    return [
      `${parts[1]}/${parts[2]}/${parts.at(-2)}`,
      { tier: parts[1] ?? "", id: parts[2] ?? "", fingerprint: parts.at(-2) ?? "" },
    ] as const;
  });
  return { id, calls: replies.size, usd: committedUsd, items: [...new Map(items).values()] };
}

/** Every pilot that the vault, the tree or the latest record knows of, each as far as any of them has followed it. */
export function knownPilots(root: string, vault: string | undefined, history: readonly Registration[]): Pilot[] {
  const stored = [root, ...(vault ? [vault] : [])].flatMap((home) =>
    namesIn(join(home, PATHS.pilots)).map((id) => readPilot(join(home, PATHS.pilots, id), id)),
  );
  const versions = [...(history.at(-1)?.pilots ?? []), ...stored];
  return unique(versions.map(({ id }) => id))
    .sort()
    .map((id) => {
      const own = versions.filter((pilot) => pilot.id === id);
      const items = new Map(own.flatMap((pilot) => pilot.items).map((item) => [JSON.stringify(item), item]));
      const most = (field: "calls" | "usd"): number => Math.max(...own.map((pilot) => pilot[field]));
      return { id, calls: most("calls"), usd: most("usd"), items: [...items.values()] };
    });
}

/** Whether a pilot has shown this item to a model: under its id, even if it was edited since, or under another. */
export function wasPiloted(pilots: readonly Pilot[], item: Item): boolean {
  if (pilots.length === 0) return false;
  const fingerprint = fingerprintOf(item);
  return pilots.some(({ items }) =>
    items.some((seen) => seen.fingerprint === fingerprint || (seen.tier === item.tier && seen.id === item.id)),
  );
}
