import { findStudy } from "../../study/paths.js";
import { amend } from "../../workflow/register.js";
import type { Context, Output } from "../context.js";
import { recordOutput } from "../record-output.js";

export default async function ({ cwd, progress }: Context, { reason }: { reason: string }): Promise<Output> {
  return recordOutput(await amend(findStudy(cwd), reason, progress));
}
