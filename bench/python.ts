import { existsSync } from "node:fs";
import { execa } from "execa";
import { cachePath } from "../src/base/locations.js";

/** The interpreter of a cached virtual environment that holds a peer's packages. */
export async function pythonWith(name: string, packages: string[]): Promise<string> {
  const folder = cachePath("bench", name);
  const python = `${folder}/bin/python`;
  if (!existsSync(python)) await execa("python3", ["-m", "venv", folder]);
  await execa(python, ["-m", "pip", "install", "--quiet", ...packages], { stderr: "inherit" });
  return python;
}
