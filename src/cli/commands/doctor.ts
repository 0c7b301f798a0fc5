import { Command } from "@commander-js/extra-typings";
import { printing } from "../action.js";
import { diagnosisText } from "../text/diagnosis.js";

export const doctorCommand = new Command("doctor")
  .description("say which outside programs are present, and what works without the rest")
  .action(
    printing(async () => {
      const { doctor } = await import("../../workflow/tools/doctor.js");
      const diagnosis = await doctor();
      return { json: diagnosis, text: diagnosisText(diagnosis) };
    }),
  );
