import { readHistory } from "../../registration/history.js";
import { readWorkingCopy, type WorkingCopy } from "../../registration/working-copy.js";
import { findVault } from "../vault/vault.js";
import { knownPilots, wasPiloted } from "./pilot-ledgers.js";

/** The working copy as it would be registered: with its pilots, and without the items that they used. */
export function readCopyToRegister(root: string): WorkingCopy {
  const copy = readWorkingCopy(root);
  const pilots = knownPilots(root, findVault(root), readHistory(root));
  if (pilots.length === 0) return copy;
  const leftOut: Record<string, string[]> = {};
  for (const [tier, items] of copy.tiers) {
    const piloted = items.filter((item) => wasPiloted(pilots, item));
    if (piloted.length > 0) leftOut[tier] = piloted.map(({ id }) => id);
    copy.tiers.set(
      tier,
      items.filter((item) => !piloted.includes(item)),
    );
  }
  return { ...copy, pilots, leftOut };
}
