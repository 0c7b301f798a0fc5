import { existsSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import { print, progress, userPath } from "../program.js";

function newFolder(): string {
  let folder = userPath("memfloor-demo");
  for (let number = 2; existsSync(folder); number++) folder = userPath(`memfloor-demo-${number}`);
  return folder;
}

export const demoCommand = new Command("demo")
  .description("run a whole study in a new folder, with no key, Java or Ghidra")
  .argument("[dir]")
  .option("--model <model>", "also refine with an open model: a GGUF file, a folder or a hub id")
  .action(async (dir, { model }) => {
    const { demo } = await import("../../workflow/demo.js");
    const { studySummary } = await import("../../report/summary.js");
    const { root, map, report } = await demo(dir === undefined ? newFolder() : userPath(dir), { model, progress });
    const numbers = Object.fromEntries(map.entries.map(({ key, value }) => [key, value]));
    print({
      json: { root, report, numbers },
      text: `${studySummary(map)}\n\nThe study is in ${root}\nIts report: ${report}`,
    });
  });
