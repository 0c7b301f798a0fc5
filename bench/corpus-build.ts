import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { present } from "../src/base/collections.js";
import { readIfPresent } from "../src/base/folder.js";
import { packagePath } from "../src/base/locations.js";
import { GCC_LEVELS } from "../src/base/vocabulary.js";
import { compileItem } from "../src/binary/gcc.js";
import { splitItem } from "../src/corpus/split.js";
import { parseTier } from "../src/corpus/store/tier.js";
import { readTierFiles } from "../src/corpus/store/tier-files.js";
import { prepareDriver } from "../src/decompilers/ghidra/driver/driver.js";
import { openSandbox } from "../src/sandbox/sandbox.js";
import { type Row, timed } from "./row.js";

const TIERS = ["T1", "T3"];
/** How many binaries are timed with a JVM each. They are spread over the items and the levels. */
const SAMPLE = 5;
/** Those of Ghidra's own analyzeHeadless script. */
export const STOCK_FLAGS = ["-Xmx2G", "-XX:ParallelGCThreads=2", "-XX:CICompilerCount=2", "-Djava.awt.headless=true"];

/** Writes the stripped binaries that a build of `root` decompiled, and gives memfloor's text for each by its name. */
async function writeBinaries(root: string, folder: string): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const sandbox = await openSandbox();
  const items = TIERS.flatMap((tier) => parseTier(tier, readTierFiles(root, tier), GCC_LEVELS));
  const compiled = items.map(async ({ id, source, target, levels }) => {
    for (const { level, stripped } of await compileItem(sandbox, splitItem(source, target), GCC_LEVELS, id)) {
      const { text, image } = present(levels[level]);
      const name = `${id}-${level}-${present(image).address}`;
      writeFileSync(join(folder, name), stripped);
      texts.set(name, text);
    }
  });
  await Promise.all(compiled).finally(sandbox.close);
  return texts;
}

export default async function corpusBuild(): Promise<Row[]> {
  const { jars, folder: install } = await prepareDriver();
  if (install) throw new Error("This benchmark uses the pinned jar. Unset GHIDRA_INSTALL_DIR.");
  const root = mkdtempSync(join(tmpdir(), "memfloor-bench-"));
  const folder = (name: string): string => {
    mkdirSync(join(root, name), { recursive: true });
    return join(root, name);
  };
  const stock = (path: string): Promise<number> =>
    timed(() =>
      execa("java", [
        ...[...STOCK_FLAGS, `-Duser.home=${folder("home")}`, `-Djava.io.tmpdir=${folder("home")}`],
        ...["-cp", present(jars[0]), "ghidra.JarRun", folder("project"), "stock", "-import", path, "-deleteProject"],
        ...["-scriptPath", packagePath("bench", "peers"), "-postScript", "DecompileTarget.java", folder("texts")],
      ]),
    );
  try {
    for (const path of ["registration/plan.yaml", "corpus"])
      cpSync(packagePath(path), join(root, path), { recursive: true });
    const main = packagePath("dist", "cli", "main.js");
    const seconds = await timed(() =>
      execa(process.execPath, [main, "-C", root, "corpus", "build", "--force", ...TIERS]),
    );
    const texts = await writeBinaries(root, folder("binaries"));
    const names = [...texts.keys()].sort();
    const sample = names.filter((_, at) => at % (Math.floor(names.length / SAMPLE) + 1) === 0);

    // Untimed: Ghidra compiles the script and fills its caches once.
    await stock(join(folder("binaries"), present(names[0])));
    const whole = await stock(folder("binaries"));
    const same = names.filter(
      (name) =>
        readIfPresent(join(root, "texts", name))
          ?.toString()
          .trim() === texts.get(name)?.trim(),
    );
    let each = 0;
    for (const name of sample) each += await stock(join(folder("binaries"), name));

    const work = `corpus build, ${names.length} binaries`;
    return [
      {
        work,
        seconds,
        peer: { name: "stock headless Ghidra, one import of the folder", seconds: whole },
        target: { faster: 2 },
        note: `${same.length} of ${names.length} texts are the same; only memfloor's time includes gcc`,
      },
      {
        work,
        seconds,
        peer: { name: "stock headless Ghidra, once per binary", seconds: (each / sample.length) * names.length },
        target: { faster: 10 },
        note: `the peer's time is scaled up from ${sample.length} binaries`,
      },
    ];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
