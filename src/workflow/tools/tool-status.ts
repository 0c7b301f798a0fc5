import { messageOf } from "../../base/errors.js";
import { compilerVersions } from "../../binary/gcc.js";
import { firstLineOf } from "../../binary/programs.js";
import { jdkVersion } from "../../decompilers/ghidra/driver/driver.js";
import { findGhidra, PINNED } from "../../decompilers/ghidra/driver/install.js";
import { probeSandbox } from "../../sandbox/setup.js";

/** `detail` is a version, or else what is wrong and what mends it. */
export interface ToolStatus {
  present: boolean;
  detail: string;
}

const statusOf = (version: string | undefined, remedy: string): ToolStatus => ({
  present: version !== undefined,
  detail: version ?? remedy,
});

const failed = (error: unknown): ToolStatus => ({ present: false, detail: messageOf(error) });

async function ghidraStatus(): Promise<{ java: ToolStatus; ghidra: ToolStatus }> {
  let needed = PINNED.java;
  let ghidra: ToolStatus;
  try {
    const found = findGhidra();
    needed = found?.java ?? needed;
    const version = found && `${found.version}, ${found.folder ? "from GHIDRA_INSTALL_DIR" : "the pinned jar"}`;
    ghidra = statusOf(version, "Run `memfloor setup`, or set GHIDRA_INSTALL_DIR.");
  } catch (error) {
    ghidra = failed(error);
  }
  const jdk = await jdkVersion();
  const remedy = `${jdk ? `JDK ${jdk} is too old. ` : ""}Install JDK ${needed} or later, or set JAVA_HOME.`;
  return { java: statusOf(jdk && jdk >= needed ? `JDK ${jdk}` : undefined, remedy), ghidra };
}

/** The outside programs that memfloor uses. It fetches nothing. */
export async function toolchainStatus() {
  const [git, gcc, sandbox, { java, ghidra }, mvn] = await Promise.all([
    firstLineOf("git", "--version"),
    compilerVersions().then(({ gcc }) => statusOf(gcc, ""), failed),
    probeSandbox(),
    ghidraStatus(),
    firstLineOf("mvn", "--batch-mode", "--version"),
  ]);
  return {
    git: statusOf(git, "Install git."),
    gcc,
    sandbox: { present: sandbox.works, detail: sandbox.detail },
    java,
    mvn: statusOf(
      mvn && /Apache Maven [\d.]+/.exec(mvn)?.[0],
      "Install Maven. Only `setup` needs it, to fetch Ghidra.",
    ),
    ghidra,
  } satisfies Record<string, ToolStatus>;
}
