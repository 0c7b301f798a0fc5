import { doctor } from "../../workflow/doctor.js";
import type { Output } from "../context.js";
import { diagnosisText } from "../diagnosis-text.js";

export default async function (): Promise<Output> {
  const diagnosis = await doctor();
  return { json: diagnosis, text: diagnosisText(diagnosis) };
}
