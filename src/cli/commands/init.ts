import { resolve } from "node:path";
import { PATHS } from "../../study/paths.js";
import { initStudy, type Template } from "../../workflow/init.js";
import type { Context, Output } from "../context.js";

export default async function ({ cwd }: Context, { template }: { template: Template }, dir: string): Promise<Output> {
  const root = await initStudy(resolve(cwd, dir), template);
  return {
    json: { root, template },
    text: `Made a study in ${root}\nRead ${PATHS.plan} there, then run: memfloor register`,
  };
}
