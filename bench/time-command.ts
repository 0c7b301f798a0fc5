import { execa } from "execa";
import { packagePath } from "../src/base/locations.js";
import { timed } from "./row.js";

/** Loaded into the command, to tell its peak memory in KB on descriptor 3 as it exits. */
const PEAK_PROBE = `data:text/javascript,${encodeURIComponent(
  `import { writeSync } from "node:fs"; import { isMainThread } from "node:worker_threads";
   if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`,
)}`;

/** Runs the built command once. */
export async function timeCommand(
  args: string[],
  env: Record<string, string> = {},
): Promise<{ seconds: number; megabytes: number; stdout: string }> {
  let output: unknown[] = [];
  const seconds = await timed(async () => {
    const command = ["--import", PEAK_PROBE, packagePath("dist/cli/main.js"), ...args];
    output = (await execa(process.execPath, command, { env, stdio: ["ignore", "pipe", "pipe", "pipe"] })).stdio;
  });
  return { seconds, megabytes: Math.round(Number(output[3]) / 1024), stdout: String(output[1]) };
}
