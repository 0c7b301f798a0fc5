import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { dirname } from "node:path";

/** Gives `work` a new folder beside `destination`, from which a rename is atomic, and removes what is left of it. */
export async function withStaging(destination: string, work: (staging: string) => Promise<void>): Promise<void> {
  mkdirSync(dirname(destination), { recursive: true });
  const staging = mkdtempSync(`${destination}.`);
  try {
    await work(staging);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
