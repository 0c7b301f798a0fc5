import { Command } from "@commander-js/extra-typings";
import type { Diagnosis } from "../../workflow/tools/doctor.js";
import { print } from "../program.js";
import { columns } from "../text/layout.js";

/** What `doctor` and `setup` print. */
export function diagnosisText({ tools, features }: Diagnosis): string {
  return [
    columns(Object.entries(tools).map(([name, { present, detail }]) => [name, present ? "ok" : "missing", detail])),
    "",
    ...features.map(({ name, works, missing }) => `${works ? "Works" : `Needs ${missing.join(", ")}`}: ${name}`),
  ].join("\n");
}

export const doctorCommand = new Command("doctor")
  .description("say which outside programs are present, and what works without the rest")
  .action(async () => {
    const { doctor } = await import("../../workflow/tools/doctor.js");
    const diagnosis = await doctor();
    print({ json: diagnosis, text: diagnosisText(diagnosis) });
  });
