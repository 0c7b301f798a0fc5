import { findStudy } from "../../study/paths.js";
import { register } from "../../workflow/register.js";
import type { Context, Output } from "../context.js";
import { recordOutput } from "../record-output.js";

export default async function ({ cwd, progress }: Context): Promise<Output> {
  return recordOutput(await register(findStudy(cwd), progress));
}
