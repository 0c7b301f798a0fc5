import { mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { makeIfAbsent } from "../../../base/atomic-write.js";
import { sha256, shortDigest } from "../../../base/digest.js";
import { ToolError } from "../../../base/errors.js";
import { namesIn } from "../../../base/folder.js";
import { cachePath, packagePath } from "../../../base/locations.js";
import { firstLineOf, toolOptions } from "../../../binary/programs.js";
import { findGhidra, type Ghidra } from "./install.js";

const SOURCES = packagePath("assets", "ghidra");

/** A Ghidra, with the driver compiled against it. */
export interface Driver extends Ghidra {
  classes: string;
  main: string;
}

/** A program of the JDK: under JAVA_HOME if that is set, as for Maven and Ghidra themselves, else on PATH. */
export function jdkProgram(name: "java" | "javac"): string {
  return process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", name) : name;
}

/** The JDK's major version. Undefined if there is no Java, or only a runtime without the compiler. */
export async function jdkVersion(): Promise<number | undefined> {
  const major = /javac (\d+)/.exec((await firstLineOf(jdkProgram("javac"), "--version")) ?? "")?.[1];
  return major ? Number(major) : undefined;
}

async function compileDriver(ghidra: Ghidra, main: string, classes: string): Promise<void> {
  const found = await jdkVersion();
  if (!found || found < ghidra.java) {
    const installed = found ? `this is JDK ${found}` : "none was found";
    throw new ToolError(
      `Ghidra ${ghidra.version} needs JDK ${ghidra.java} or later, and ${installed}. ` +
        `Install one (on Debian or Ubuntu: apt install openjdk-${ghidra.java}-jdk-headless), or set JAVA_HOME.`,
    );
  }
  mkdirSync(classes);
  const options = ["-proc:none", "-nowarn", "--release", `${ghidra.java}`, "-cp", ghidra.jars.join(delimiter)];
  const args = [...options, "-sourcepath", SOURCES, "-d", classes, join(SOURCES, `${main}.java`)];
  const { failed, stderr } = await execa(jdkProgram("javac"), args, { ...toolOptions(), reject: false });
  if (failed) throw new ToolError(`memfloor's driver does not compile against Ghidra ${ghidra.version}:\n${stderr}`);
}

/** Finds Ghidra, and compiles the driver against it on first use. */
export async function prepareDriver(): Promise<Driver> {
  const ghidra = findGhidra();
  if (!ghidra) throw new ToolError("Ghidra is missing. Set GHIDRA_INSTALL_DIR to your own, or run: memfloor setup");
  const main = ghidra.folder ? "Driver" : "PinnedDriver";
  const sources = namesIn(SOURCES).map((name) => readFileSync(join(SOURCES, name), "utf8"));
  const classes = cachePath("ghidra", `driver-${shortDigest(sha256(JSON.stringify([ghidra, sources])))}`);
  await makeIfAbsent(classes, (draft) => compileDriver(ghidra, main, draft));
  return { ...ghidra, classes, main };
}
