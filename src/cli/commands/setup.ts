import { Argument, Command } from "@commander-js/extra-typings";
import { print, progress } from "../program.js";
import { diagnosisText } from "./doctor.js";

export const setupCommand = new Command("setup")
  .description("fetch what is missing: the embedding model, the sandbox and Ghidra")
  .addArgument(new Argument("[parts...]", "default: all").choices(["embedder", "sandbox", "ghidra"]))
  .action(async (parts) => {
    const { doctor } = await import("../../workflow/tools/doctor.js");
    const { setup } = await import("../../workflow/tools/setup.js");
    const failures = await setup(parts, progress);
    const diagnosis = await doctor();
    const exitCode = Object.keys(failures).length > 0 ? 3 : 0;
    print({ json: { ...diagnosis, failures }, text: diagnosisText(diagnosis), exitCode });
  });
