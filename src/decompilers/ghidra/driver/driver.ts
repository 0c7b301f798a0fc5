import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { makeIfAbsent } from "../../../base/atomic-write.js";
import { sha256, shortDigest } from "../../../base/digest.js";
import { ToolError } from "../../../base/errors.js";
import { namesIn } from "../../../base/folder.js";
import { cachePath, packagePath } from "../../../base/locations.js";
import { firstLineOf, toolOptions } from "../../../binary/programs.js";
import { findGhidra, type Ghidra } from "./install.js";
import { jdkProgram, jdkVersion } from "./jdk.js";
import { type Driver, startSession } from "./session.js";

const SOURCES = packagePath("assets", "ghidra");

async function compileDriver(ghidra: Ghidra, main: string, jar: string): Promise<void> {
  const found = await jdkVersion();
  if (!found || found < ghidra.java) {
    const installed = found ? `this is JDK ${found}` : "none was found";
    throw new ToolError(
      `Ghidra ${ghidra.version} needs JDK ${ghidra.java} or later, and ${installed}. ` +
        `Install one (on Debian or Ubuntu: apt install openjdk-${ghidra.java}-jdk-headless), or set JAVA_HOME.`,
    );
  }
  const classes = join(dirname(jar), "classes");
  const options = ["-proc:none", "-nowarn", "--release", `${ghidra.java}`, "-cp", ghidra.jars.join(delimiter)];
  const args = [...options, "-sourcepath", SOURCES, "-d", classes, join(SOURCES, `${main}.java`)];
  const { failed, stderr } = await execa(jdkProgram("javac"), args, { ...toolOptions(), reject: false });
  if (failed) throw new ToolError(`memfloor's driver does not compile against Ghidra ${ghidra.version}:\n${stderr}`);
  await execa(jdkProgram("jar"), ["--create", "--file", jar, "-C", classes, "."], toolOptions());
}

/**
 * The flags with which the JVM maps the classes that it needs from an archive, which is quicker than loading them. The
 * archive is made once for each JDK, by a rehearsal. A JVM that cannot write one leaves it empty, and does without.
 */
async function classArchiveFlags(driver: Driver): Promise<string[]> {
  const jdk = shortDigest(sha256(`${await firstLineOf(jdkProgram("java"), "--full-version")}`));
  const archive = await makeIfAbsent(driver.jar.replace(/\.jar$/, `-${jdk}.jsa`), async (draft) => {
    writeFileSync(draft, "");
    await startSession({ ...driver, main: "Rehearsal", flags: [`-XX:ArchiveClassesAtExit=${draft}`] }).close();
  });
  return statSync(archive).size > 0 ? [`-XX:SharedArchiveFile=${archive}`] : [];
}

function driverJarFor(ghidra: Ghidra): string {
  const sources = namesIn(SOURCES).map((name) => readFileSync(join(SOURCES, name), "utf8"));
  return cachePath("ghidra", `driver-${shortDigest(sha256(JSON.stringify([ghidra, sources])))}.jar`);
}

export function isDriverCompiled(): boolean {
  const ghidra = findGhidra();
  return ghidra !== undefined && existsSync(driverJarFor(ghidra));
}

/** Finds Ghidra, and compiles the driver against it on first use. */
export async function prepareDriver(): Promise<Driver> {
  const ghidra = findGhidra();
  if (!ghidra) throw new ToolError("Ghidra is missing. Set GHIDRA_INSTALL_DIR to your own, or run: memfloor setup");
  const jar = driverJarFor(ghidra);
  // javac also compiles each class that this one uses.
  await makeIfAbsent(jar, (draft) => compileDriver(ghidra, ghidra.folder ? "Driver" : "Rehearsal", draft));
  if (ghidra.folder) return { ...ghidra, jar, main: "Driver", flags: [] };
  const driver = { ...ghidra, jar, main: "PinnedDriver", flags: [] };
  return { ...driver, flags: await classArchiveFlags(driver) };
}
