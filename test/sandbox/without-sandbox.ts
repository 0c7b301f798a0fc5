import { probeSandbox } from "../../src/sandbox/setup.js";
import { missing } from "../outside.js";

/** For `describe.skipIf(await withoutSandbox())`. */
export async function withoutSandbox() {
  return missing("a working sandbox", (await probeSandbox()).works);
}
