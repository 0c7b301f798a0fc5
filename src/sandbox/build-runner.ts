import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { release } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { makeIfAbsent } from "../base/atomic-write.js";
import { sha256, shortDigest } from "../base/digest.js";
import { messageOf, ToolError } from "../base/errors.js";
import { cachePath, packagePath } from "../base/locations.js";
import { requireCompiler } from "./toolchain.js";

/** Images call libm through the runner. Binding its own calls once, at the start, spares each forked child that work. */
const RUNNER_LINKING = ["-fPIE", "-pie", "-Wl,--no-as-needed,-z,now", "-lm", "-ldl"];

const underWay = new Map<string, Promise<string>>();

/** The path of assets/sandbox/runner.c's program, which is built into the cache if it is not there. */
export async function buildRunner(): Promise<string> {
  const gcc = requireCompiler("gcc");
  const source = packagePath("assets", "sandbox", "runner.c");
  const texts = ["runner.c", "filter.h", "loader.c", "finish.c"].map((name) =>
    readFileSync(join(dirname(source), name), "utf8"),
  );
  const path = cachePath("sandbox", `runner-${shortDigest(sha256([gcc, release(), process.arch, ...texts].join()))}`);
  const compile = (draft: string): Promise<unknown> =>
    promisify(execFile)(gcc, ["-std=gnu17", "-fno-lto", source, ...RUNNER_LINKING, "-o", draft], {
      env: { PATH: process.env.PATH },
    });
  const build = underWay.get(path) ?? makeIfAbsent(path, compile).finally(() => underWay.delete(path));
  underWay.set(path, build);
  try {
    return await build;
  } catch (error) {
    const needs = "It needs gcc with the C library's headers, and a writable MEMFLOOR_CACHE.";
    throw new ToolError(`The sandbox's runner could not be built. ${needs}\n${messageOf(error)}`);
  }
}
