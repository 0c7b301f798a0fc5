import { existsSync } from "node:fs";
import { execa } from "execa";
import { GCC_LEVELS } from "../src/base/vocabulary.js";
import type { TestedItem } from "../src/corpus/item.js";
import type { Candidate } from "../src/execution/candidate.js";
import { withEngine } from "../src/execution/engine.js";
import { gradeCandidates } from "../src/execution/instruments/grade.js";
import { checkHarness } from "../src/execution/study/check-harness.js";
import { lostToDisguises } from "../src/execution/study/disguises.js";
import { taskOfItem } from "../src/execution/study/item-task.js";
import { testCandidates } from "../src/execution/study/test-candidates.js";
import { programOf } from "../src/execution/task.js";
import { CANDIDATE_FLAGS } from "../src/execution/verdict-on.js";
import type { ReexecResult } from "../src/reexec/summary.js";
import { mutantsOf } from "../test/execution/instruments/differential/mutants.js";
import { differential, OPTIONS, rawArm, tier } from "../test/execution/study/items.js";
import { decompileEval } from "../test/outside.js";
import { type Row, timed } from "./row.js";

const MUTANTS_PER_ITEM = 10;
const INSTRUMENT = differential(200);

async function measure(work: string, note: () => Promise<string>): Promise<Row> {
  let text = "";
  const seconds = await timed(async () => {
    text = await note();
  });
  return { work, seconds, note: text };
}

const share = <T>(values: T[], holds: (value: T) => unknown) => `${values.filter(holds).length} of ${values.length}`;

async function passesOf(candidates: Candidate[]): Promise<string> {
  const verdicts = await testCandidates(candidates, OPTIONS);
  const passing = candidates.filter((_, at) => verdicts[at]?.passed);
  const lost = (await lostToDisguises(passing, OPTIONS)).flat();
  const failing = candidates.filter((_, at) => !verdicts[at]?.passed).map(({ item, level }) => `${item.id} ${level}`);
  const list = failing.length > 0 ? ` (not ${failing.join(", ")})` : "";
  return `${passing.length} of ${candidates.length} pass${list}; ${lost.length} of their disguised copies fail`;
}

/**
 * The instrument has no say in which mutants change behaviour. Those that the self-test rejects surely do. Those whose
 * machine code differs from the source's may, so their share is a lower bound, and one that owes nothing to the test.
 */
async function mutantsCaught(items: TestedItem[]): Promise<string> {
  const mutants = await withEngine({}, (engine) => {
    const machineCode = async (text: string) => {
      const argv = ["gcc", "-w", "-O2", "-S", "-o", "-", "unit.c"];
      return (await engine.sandbox.run({ kind: "tool", argv, files: { "unit.c": text } })).stdout.toString();
    };
    const judged = items.flatMap((item) => {
      const original = machineCode(taskOfItem(item).units.targetUnit);
      return mutantsOf(item, MUTANTS_PER_ITEM).map(async (text: string) => {
        const { verdict } = await engine.trial({
          ...programOf(taskOfItem(item), text, item.target),
          flags: CANDIDATE_FLAGS,
          cpuMs: 200,
        });
        return { item, level: "O3" as const, text, verdict, differs: (await machineCode(text)) !== (await original) };
      });
    });
    return Promise.all(judged);
  });
  const compiled = mutants.filter(({ verdict }) => verdict.compiled);
  const grades = await gradeCandidates(INSTRUMENT, compiled, OPTIONS);
  const caught = (mutant: (typeof compiled)[number]) => (grades[compiled.indexOf(mutant)]?.score ?? 1) < 1;
  const [rejected, differing] = [compiled.filter(({ verdict }) => !verdict.passed), compiled.filter((m) => m.differs)];
  const unnoticed = differing.filter(({ verdict }) => verdict.passed);
  return (
    `below 1: ${share(rejected, caught)} that the self-test rejects, ${share(differing, caught)} whose machine code ` +
    `differs, and of those ${share(unnoticed, caught)} that the self-test passes`
  );
}

async function publicRawArm(): Promise<Row[]> {
  const file = decompileEval("decompile-eval-executable-gcc-ghidra.json");
  if (!existsSync(file)) return [];
  const args = ["dist/cli/main.js", "reexec", "--testset_path", file, "--candidate", "input_asm_prompt", "--json"];
  const row = await measure("Raw Ghidra, decompile-eval", async () => {
    const { rows }: ReexecResult = JSON.parse((await execa(process.execPath, args)).stdout);
    return `${share(rows, ({ passed }) => passed)} pass`;
  });
  return [row];
}

/** The figures of docs/correctness.md. */
export default async function benchHarness(): Promise<Row[]> {
  const [textbook, novel] = [tier("T1"), tier("T3")];
  const items = [...textbook, ...novel];
  const sources = items.flatMap((item) => GCC_LEVELS.map((level) => ({ item, level, text: item.source })));
  return [
    await measure(`Check the self-tests of ${items.length} items`, async () => {
      return `${(await checkHarness(items, GCC_LEVELS, OPTIONS)).length} problems`;
    }),
    await measure("Sources and their disguises", () => passesOf(sources)),
    await measure("Raw Ghidra and its disguises, T1", () => passesOf(rawArm(textbook))),
    await measure("Raw Ghidra and its disguises, T3", () => passesOf(rawArm(novel))),
    ...(await publicRawArm()),
    await measure("Differential execution of the sources", async () => {
      return `${share(await gradeCandidates(INSTRUMENT, sources, OPTIONS), ({ score }) => score === 1)} score 1`;
    }),
    await measure("Differential execution of mutants", () => mutantsCaught(items)),
  ];
}
