import { present } from "../../base/collections.js";
import type { Level } from "../../base/vocabulary.js";
import { optimisationFlag } from "../../binary/gcc.js";
import { readFunctions } from "../../c/functions.js";
import { renameIdentifiers } from "../../c/tokens.js";
import type { TestedItem } from "../../corpus/item.js";
import { type Job, withEngine } from "../engine.js";
import type { Verdict } from "../verdict.js";
import type { ExecutionOptions } from "./options.js";
import { jobOf, unitsOf } from "./prepare.js";

export interface HarnessProblem {
  item: TestedItem;
  level?: Level;
  problem: string;
}

interface Probe extends Omit<HarnessProblem, "problem"> {
  job: Job;
  problemWith(verdict: Verdict): string | undefined;
}

/** Wrong functions, each as the target unit with another body, by what they do. */
function stubsOf(item: TestedItem): Map<string, string> {
  const unit = unitsOf(item).targetUnit;
  const { start, body, returnType, parameters } = present(readFunctions(unit).find(({ name }) => name === item.target));
  const withBody = (text: string) => `${unit.slice(0, body.start)}{ ${text} }${unit.slice(body.end)}`;
  const stubs = new Map([
    ["has an empty body", withBody("")],
    ["calls exit(0)", withBody("exit(0);")],
  ]);
  if (returnType === "void") return stubs;
  for (const value of [0, 1, -1]) stubs.set(`always returns ${value}`, withBody(`return (${returnType}){${value}};`));
  // Of all constants the likeliest to pass is the first right answer. To get it the original runs, so it must not write.
  if (parameters.every(({ type }) => !/[*[]/.test(type) || /^const [^*]*\*?$/.test(type))) {
    const original = renameIdentifiers(unit, new Map([[item.target, "mf_original"]]));
    const call = `mf_original(${parameters.map(({ name }) => name).join(", ")})`;
    const remembered = `static ${returnType} mf_first; static int mf_calls; return mf_calls++ ? mf_first : (mf_first = ${call});`;
    stubs.set("always returns its first answer", `${original}\n${unit.slice(start, body.start)}{ ${remembered} }`);
  }
  return stubs;
}

function probesOf(item: TestedItem, levels: readonly Level[]): Probe[] {
  const references = levels.map(
    (level): Probe => ({
      item,
      level,
      job: jobOf(item, unitsOf(item).targetUnit, item.target, [optimisationFlag(level)]),
      problemWith: ({ passed, outcome, detail }) =>
        passed ? undefined : `its own source fails its self-test (${outcome}${detail ? `: ${detail}` : ""})`,
    }),
  );
  const stubs = [...stubsOf(item)].map(
    ([does, code]): Probe => ({
      item,
      job: jobOf(item, code, item.target, ["-O0"]),
      problemWith: ({ passed }) => (passed ? `its self-test passes a function that ${does}` : undefined),
    }),
  );
  return [...references, ...stubs];
}

/** Whether the self-tests can tell right from wrong: each source passes at each level, and no stub does. */
export async function checkHarness(
  items: readonly TestedItem[],
  levels: readonly Level[],
  options: ExecutionOptions,
): Promise<HarnessProblem[]> {
  const probes = items.flatMap((item) => probesOf(item, levels));
  const verdicts = await withEngine({ sandboxed: options.sandbox }, (engine) =>
    engine.verdicts(
      probes.map(({ job }) => job),
      (done) => options.progress.advance("Checking the self-tests", done, probes.length),
    ),
  );
  return probes.flatMap(({ job: _, problemWith, ...place }, at) => {
    const problem = problemWith(present(verdicts[at]));
    return problem ? { ...place, problem } : [];
  });
}
