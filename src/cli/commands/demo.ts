import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { floorSummary } from "../../report/summary.js";
import { demo } from "../../workflow/demo.js";
import type { Context, Output } from "../context.js";

function newFolder(cwd: string): string {
  let folder = resolve(cwd, "memfloor-demo");
  for (let number = 2; existsSync(folder); number++) folder = resolve(cwd, `memfloor-demo-${number}`);
  return folder;
}

export default async function (
  { cwd, progress }: Context,
  { model }: { model?: string },
  dir?: string,
): Promise<Output> {
  const { root, map, report } = await demo(dir === undefined ? newFolder(cwd) : resolve(cwd, dir), { model, progress });
  const numbers = Object.fromEntries(map.entries.map(({ key, value }) => [key, value]));
  return {
    json: { root, report, numbers },
    text: `${floorSummary(map)}\n\nThe study is in ${root}\nIts report: ${report}`,
  };
}
