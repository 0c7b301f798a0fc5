import { existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { makeIfAbsent } from "../../../base/atomic-write.js";
import { fileDigest } from "../../../base/digest.js";
import { ToolError } from "../../../base/errors.js";
import { namesIn } from "../../../base/folder.js";
import { cachePath } from "../../../base/locations.js";
import type { Progress } from "../../../base/progress.js";
import { firstLineOf, toolOptions } from "../../../binary/programs.js";

/** The NSA's release, repacked as one jar by the Joern project. */
export const PINNED = {
  coordinates: "io.joern:ghidra:10.3_PUBLIC_20230510",
  file: "ghidra-10.3_PUBLIC_20230510.jar",
  sha256: "f5381bce06f561fa9fa6360c01a943f14c74950c97d0c5d16b339974f628c290",
  version: "10.3 PUBLIC",
  java: 17,
};
const COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy";

export interface Ghidra {
  version: string;
  /** The oldest Java that runs it. */
  java: number;
  jars: string[];
  /** The user's own install. Absent for the pinned jar. */
  folder?: string;
}

const pinnedPath = (): string => cachePath("ghidra", PINNED.file);

function readInstall(folder: string): Ghidra {
  const path = join(folder, "Ghidra", "application.properties");
  if (!existsSync(path)) {
    throw new ToolError(
      `GHIDRA_INSTALL_DIR is ${folder}, which holds no Ghidra/application.properties. ` +
        "Point it at the folder that holds ghidraRun, or unset it and run: memfloor setup",
    );
  }
  // Ghidra treats any jar on such a path as a third-party library, so it would find none of its own analyzers.
  const ignored = /ExternalLibraries|caches|flatrepo/i.exec(folder)?.[0];
  if (ignored) throw new ToolError(`Ghidra cannot run from a path that holds "${ignored}". Move ${folder}.`);
  const properties = readFileSync(path, "utf8");
  const property = (name: string): string => new RegExp(`^application.${name}=(.*)$`, "m").exec(properties)?.[1] ?? "";
  const jars = ["Framework", "Features", "Processors", "Configurations", "Debug"]
    .map((group) => join(folder, "Ghidra", group))
    .flatMap((group) => namesIn(group).map((module) => join(group, module, "lib")))
    .flatMap((lib) => namesIn(lib).map((name) => join(lib, name)))
    .filter((file) => file.endsWith(".jar"));
  if (jars.length === 0) throw new ToolError(`${folder} holds no jars. GHIDRA_INSTALL_DIR must name a built release.`);
  const version = `${property("version")} ${property("release.name")}`;
  return { version, java: Number(property("java.min")), jars, folder };
}

/** The install that GHIDRA_INSTALL_DIR names, else the jar that `memfloor setup` fetched, else undefined. */
export function findGhidra(): Ghidra | undefined {
  const folder = process.env.GHIDRA_INSTALL_DIR;
  if (folder) return readInstall(existsSync(folder) ? realpathSync(folder) : folder);
  return existsSync(pinnedPath()) ? { version: PINNED.version, java: PINNED.java, jars: [pinnedPath()] } : undefined;
}

/** Fetches the pinned jar, unless an intact copy is cached. Maven does it, so the user's mirror and proxy apply. */
export async function fetchGhidra(progress: Progress): Promise<void> {
  if (existsSync(pinnedPath()) && (await fileDigest(pinnedPath())) === PINNED.sha256) return;
  if (!(await firstLineOf("mvn", "--version"))) {
    throw new ToolError(
      "Fetching Ghidra needs Maven (on Debian or Ubuntu: apt install maven). " +
        "Or set GHIDRA_INSTALL_DIR to a Ghidra of your own.",
    );
  }
  progress.notice(`Fetching ${PINNED.coordinates} (212 MiB) with Maven.`);
  rmSync(pinnedPath(), { force: true });
  await makeIfAbsent(pinnedPath(), async (fetched) => {
    const staging = dirname(fetched);
    const args = [
      "--batch-mode",
      "--quiet",
      COPY_GOAL,
      `-Dartifact=${PINNED.coordinates}`,
      `-DoutputDirectory=${staging}`,
    ];
    const { failed, all } = await execa("mvn", args, { ...toolOptions(), cwd: staging, all: true, reject: false });
    if (failed) throw new ToolError(`Maven could not fetch ${PINNED.coordinates}: ${all.trim().split("\n")[0]}`);
    const digest = await fileDigest(fetched);
    if (digest !== PINNED.sha256) {
      throw new ToolError(
        `Maven's copy of ${PINNED.coordinates} has the SHA-256 ${digest}, not ${PINNED.sha256}. ` +
          "Delete io/joern/ghidra from your local Maven repository and run: memfloor setup",
      );
    }
  });
}
