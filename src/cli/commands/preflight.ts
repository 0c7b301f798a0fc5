import { findStudy } from "../../study/paths.js";
import { blockingChecks, preflight } from "../../workflow/preflight/preflight.js";
import type { Context, Output } from "../context.js";
import { checkTable } from "../layout.js";

export default async function ({ cwd, progress }: Context): Promise<Output> {
  const checks = await preflight(findStudy(cwd), progress);
  const blocked = blockingChecks(checks).length > 0;
  const outcome = blocked ? "The plan cannot be registered as it stands." : "Nothing here blocks registration.";
  const carried =
    !blocked && checks.some(({ status }) => status === "fail") ? " Failed checks carry into the verdicts." : "";
  return { json: { checks }, text: `${checkTable(checks)}\n\n${outcome}${carried}`, exitCode: blocked ? 1 : 0 };
}
