import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../src/base/collections.js";
import { seededRandom } from "../src/base/random.js";
import type { Level, Pairing } from "../src/base/vocabulary.js";
import { readFunctions } from "../src/c/functions.js";
import { renameIdentifiers } from "../src/c/tokens.js";
import { refineByRule } from "../src/controls/refine.js";
import { itemIds } from "../src/corpus/store/folder.js";
import { DECOMPILED, recordFile, sourceFile, textFile } from "../src/corpus/store/layout.js";
import { commitRecord } from "../src/registration/commit-record.js";
import { git } from "../src/registration/git-process.js";
import { readWorkingCopy } from "../src/registration/working-copy.js";
import { runStudy } from "../src/run/run-study.js";
import { PATHS, promptPath, tierPath } from "../src/study/paths.js";
import { initStudy } from "../src/workflow/init.js";
import { openaiStandIn } from "../test/stand-ins/openai.js";

const LEVELS: Level[] = ["O0", "O3"];
const QUALIFIERS = "current input output next best running first last source target temp max min item".split(" ");

/** The dataflow control's reply with a model's habits: a fence, a comment, hundreds of distinct names, a few refusals. */
function reply({ prompt, request }: { prompt: string; request: { json: { model: string } } }): string {
  const random = seededRandom(request.json.model, prompt);
  if (random() < 0.03) return "This code cannot be made readable.";
  const code = refineByRule("dataflow", prompt);
  const names = readFunctions(code).flatMap(({ parameters, locals }) => [...parameters, ...locals]);
  const qualified = (name: string): string => {
    const qualifier = QUALIFIERS[Math.floor(random() * 2 * QUALIFIERS.length)];
    return qualifier ? `${qualifier}_${name}` : name;
  };
  const renamed = renameIdentifiers(code, new Map(names.map(({ name }) => [name, qualified(name)])));
  return `Here is the function:\n\n\`\`\`c\n/* Works through its input and returns the result. */\n${renamed}\`\`\`\n`;
}

/** A tier of `copies` of every item of T1 and T3, each under its own id and so with its own ablations. */
function copyItems(root: string, tier: string, copies: number): void {
  mkdirSync(join(root, tierPath(tier), DECOMPILED), { recursive: true });
  const filesOf = (id: string) => [sourceFile(id), recordFile(id), ...LEVELS.map((level) => textFile(id, level))];
  for (const from of ["T1", "T3"]) {
    for (const file of itemIds(root, from).flatMap(filesOf)) {
      for (const copy of range(copies)) {
        copyFileSync(join(root, tierPath(from), file), join(root, tierPath(tier), file.replace(".", `-${copy}.`)));
      }
    }
  }
}

export interface StandInDesign {
  refiners: string[];
  pairings: Pairing[];
  /** In place of T1 and T3, one tier with this many copies of each of their 45 items. */
  copies?: number;
}

/** A study of the three conditions at O0 and O3, once `run` has made its calls. */
export async function standInStudy(
  folder: string,
  { refiners, pairings, copies }: StandInDesign,
  run: (root: string) => Promise<unknown> = runStudy,
): Promise<string> {
  const root = await initStudy(folder);
  if (copies) copyItems(root, "copies", copies);
  const tiers = copies ? ["copies"] : ["T1", "T3"];
  const server = await openaiStandIn(reply);
  writeFileSync(join(root, promptPath("refine")), "{{code}}");
  await registerUnchecked(root, {
    tiers: Object.fromEntries(tiers.map((tier) => [tier, { levels: LEVELS }])),
    refiners: Object.fromEntries(
      refiners.map((model) => [model, { provider: "openai", model, base_url: server.url, concurrency: 64 }]),
    ),
    runs: { floor: { refiners, tiers, levels: LEVELS } },
    // The peer of `analyze` scores names as the paper does.
    analysis: {
      pairings,
      metrics: ["cosine", "exact", "subtoken"],
      unnamed: "as-written",
      baseline: "decompiler",
      margin: 0.05,
    },
  });
  await run(root).finally(server.close);
  return root;
}

/** Registers a plan without the preflight, which is not what is being timed. */
export async function registerUnchecked(root: string, plan: object): Promise<void> {
  await git(root, "config", "user.name", "bench");
  await git(root, "config", "user.email", "bench@memfloor.invalid");
  writeFileSync(join(root, PATHS.plan), JSON.stringify({ title: "A stand-in for timing", ...plan }));
  await commitRecord(root, [], readWorkingCopy(root), {
    kind: "registration",
    reason: "timing",
    runs: [],
    preflight: [],
  });
}
