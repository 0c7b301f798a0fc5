import { doctor } from "../../workflow/doctor.js";
import { setup } from "../../workflow/setup.js";
import type { Context, Output } from "../context.js";
import { diagnosisText } from "../diagnosis-text.js";

export default async function ({ progress }: Context, _: object, parts: string[]): Promise<Output> {
  const failures = await setup(parts, progress);
  const diagnosis = await doctor();
  const exitCode = Object.keys(failures).length > 0 ? 3 : 0;
  return { json: { ...diagnosis, failures }, text: diagnosisText(diagnosis), exitCode };
}
