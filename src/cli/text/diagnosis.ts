import type { Diagnosis } from "../../workflow/tools/doctor.js";
import { columns } from "./layout.js";

/** What `doctor` and `setup` print. */
export function diagnosisText({ tools, features }: Diagnosis): string {
  return [
    columns(Object.entries(tools).map(([name, { present, detail }]) => [name, present ? "ok" : "missing", detail])),
    "",
    ...features.map(({ name, works, missing }) => `${works ? "Works" : `Needs ${missing.join(", ")}`}: ${name}`),
  ].join("\n");
}
