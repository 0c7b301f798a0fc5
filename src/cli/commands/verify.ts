import { findStudy } from "../../study/paths.js";
import { verify } from "../../workflow/verify.js";
import type { Context, Output } from "../context.js";
import { checkTable } from "../layout.js";

export default async function ({ cwd, progress }: Context): Promise<Output> {
  const checks = await verify(findStudy(cwd), progress);
  const any = (wanted: string): boolean => checks.some(({ status }) => status === wanted);
  const shown = checks.map((check) => (check.status === "unchecked" ? { ...check, status: "could not check" } : check));
  return { json: { checks }, text: checkTable(shown), exitCode: any("fail") ? 1 : any("unchecked") ? 3 : 0 };
}
