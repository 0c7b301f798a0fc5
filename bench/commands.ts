import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/base/locations.js";
import * as library from "../src/index.js";
import { medianOf, type Row, timed } from "./row.js";
import { standInStudy } from "./stand-in-study.js";
import { timeCommand } from "./time-command.js";

const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "bench"],
    [`GIT_${role}_EMAIL`, "bench@memfloor.invalid"],
  ]),
);

/** The commands that read a finished study, each with the library call behind it. */
function readers(root: string, tier: string, item: string): [args: string[], call: () => unknown][] {
  const key = `contrast/floor/one/${tier}/both/site/cosine/estimate`;
  return [
    [["analyze"], () => library.analyze(root)],
    [["figures"], () => library.writeFigures(root)],
    [["verify"], () => library.verify(root)],
    [["status"], () => library.studyStatus(root)],
    [["show", item], () => library.showItem(root, item)],
    [["explain", key], () => library.explain(root, key)],
  ];
}

async function startUp(root: string): Promise<Row[]> {
  const node = (...args: string[]) => medianOf(15, () => timed(() => spawnSync(process.execPath, args)));
  const main = packagePath("dist/cli/main.js");
  const peer = { name: "`node -e 0`", seconds: await node("-e", "0") };
  return [
    { work: "`--help`", seconds: await node(main, "--help"), peer, target: { within: 4 } },
    { work: "`status`, 45 items", seconds: await node(main, "-C", root, "status"), peer, target: { within: 10 } },
  ];
}

async function small(folder: string): Promise<Row[]> {
  const rows: Row[] = [];
  const time = async (args: string[], call?: () => unknown, cwd = folder): Promise<void> => {
    const { seconds } = await timeCommand(["-C", cwd, ...args], IDENTITY);
    const note = call && `library: ${(await timed(call)).toFixed(2)} s`;
    rows.push({ work: `\`${args.slice(0, args[0] === "corpus" ? 2 : 1).join(" ")}\`, 45 items`, seconds, note });
  };
  const made = join(folder, "made");
  await time(["demo"]);
  await time(["init", "made"], () => library.initStudy(join(folder, "other")));
  await time(["corpus", "check"], () => library.checkCorpus(made), made);
  await time(["preflight"], () => library.preflight(made), made);
  await time(["register"], undefined, made);
  const root = await standInStudy(join(folder, "small"), {
    refiners: ["one", "two"],
    pairings: ["site", "declaration"],
  });
  await library.analyze(root);
  for (const [args, call] of readers(root, "T1", "gcd")) await time(args, call, root);
  const generated = await timeCommand(["-C", made, "corpus", "generate", "--tier", "G", "--count", "1000"]);
  const ablated = await timeCommand([
    "ablate",
    packagePath("corpus/T1/decompiled/fibonacci.O3.c"),
    "--condition",
    "scrambled",
    "--seed",
    "1",
  ]);
  return [
    ...(await startUp(root)),
    ...rows,
    { work: "`corpus generate`, 1,000 items", seconds: generated.seconds },
    { work: "`ablate`, one function", seconds: ablated.seconds },
  ];
}

/** Each command's cost on a study of `copies` times the 45 items. */
async function costsAt(folder: string, copies: number): Promise<Map<string, { seconds: number; megabytes: number }>> {
  const costs = new Map();
  const design = { refiners: ["one"], pairings: ["site" as const, "declaration" as const], copies };
  const root = await standInStudy(join(folder, `copies-${copies}`), design, async (study) => {
    costs.set("run", await timeCommand(["-C", study, "run"]));
  });
  for (const [args] of readers(root, "copies", "gcd-0")) costs.set(args[0], await timeCommand(["-C", root, ...args]));
  // It has a benchmark of its own.
  costs.delete("analyze");
  return costs;
}

export default async function benchCommands(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "memfloor-bench-"));
  try {
    const rows = await small(folder);
    const [tenth, whole] = [await costsAt(folder, 10), await costsAt(folder, 100)];
    const scaled = [...whole].map(([command, { seconds, megabytes }]) => ({
      work: `\`${command}\`, 4,500 items and 27,000 calls`,
      seconds,
      peer: { name: "a tenth of the size", seconds: tenth.get(command)?.seconds ?? Number.NaN },
      target: { within: 12 },
      note: `peak memory ${megabytes} MB`,
    }));
    return [...rows, ...scaled];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
