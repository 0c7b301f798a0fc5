// Says in words what two arms differ in.
import { isDeepStrictEqual } from "node:util";
import { present, unique } from "../../base/collections.js";
import type { Level } from "../../base/vocabulary.js";
import { DEFAULT_DIALECT, DIALECTS } from "../../decompilers/dialect.js";
import { identityOf } from "../../plan/design.js";
import { type Call, cellId } from "../../run/evidence/evidence.js";
import type { RefinedTier } from "../study.js";

/** The keys of a refiner that say which model it is. Any other is a setting. */
const MODEL_KEYS = ["provider", "model", "command", "revision"];

const listed = (differences: (string | false)[], otherwise: string): string =>
  differences.filter(Boolean).join(", ") || otherwise;

function refinerDifferences(a: RefinedTier, b: RefinedTier): (string | false)[] {
  const specOf = ({ run, refiner }: RefinedTier): Record<string, unknown> =>
    identityOf(present(run.registration.plan.refiners[refiner]));
  const [ours, theirs] = [specOf(a), specOf(b)];
  const keys = unique([...Object.keys(ours), ...Object.keys(theirs)]).filter(
    (key) => !isDeepStrictEqual(ours[key], theirs[key]),
  );
  // Two providers have different keys, so their settings cannot be held against each other.
  const settings = keys.includes("provider") ? [] : keys.filter((key) => !MODEL_KEYS.includes(key));
  return [
    keys.some((key) => MODEL_KEYS.includes(key)) && "model",
    settings.length > 0 && `settings (${settings.join(" and ")})`,
  ];
}

/** The calls that two arms made for the same item, level, condition and draw. */
export function matchedCalls(a: RefinedTier, b: RefinedTier): [Call, Call][] {
  const callsOf = ({ run, refiner, tier }: RefinedTier): Call[] =>
    run.calls.filter((call) => call.arm === refiner && call.tier === tier.name && call.repeat === 0);
  const theirs = new Map(callsOf(b).map((call) => [cellId({ ...call, arm: "" }), call]));
  return callsOf(a).flatMap((call) => {
    const other = theirs.get(cellId({ ...call, arm: "" }));
    return other ? [[call, other]] : [];
  });
}

/** `model, prompt (refine and terse)`, for two arms on one tier. `calls` are their matched calls. */
export function armDifferences(a: RefinedTier, b: RefinedTier, calls: readonly [Call, Call][]): string {
  const otherInputs = calls.filter(([ours, theirs]) => ours.input !== theirs.input).length;
  const otherPrompt = calls.some(
    ([ours, theirs]) => ours.input === theirs.input && ours.promptDigest !== theirs.promptDigest,
  );
  return listed(
    [
      ...refinerDifferences(a, b),
      otherPrompt && `prompt (${unique([a.run.spec.prompt, b.run.spec.prompt]).join(" and ")})`,
      otherInputs > 0 && `input (${otherInputs} of ${calls.length} texts)`,
    ],
    "nothing but sampling",
  );
}

/** `decompiler (IDA and angr)`, for one refiner on two views. What built a view is told by its name: `clang-O2`. */
export function viewDifferences(a: RefinedTier, level: Level, b: RefinedTier, otherLevel: Level): string {
  const decompilerOf = ({ tier }: RefinedTier, at: Level): string =>
    unique(tier.items.map(({ levels }) => DIALECTS[levels[at]?.dialect ?? DEFAULT_DIALECT].label)).join("/");
  const decompilers = unique([decompilerOf(a, level), decompilerOf(b, otherLevel)]);
  const partsOf = (name: Level): string[] => /^(?:(.*)-)?(O\w)$/.exec(name)?.slice(1) ?? [name];
  const [[build, optimisation], [otherBuild, otherOptimisation]] = [partsOf(level), partsOf(otherLevel)];
  const prompts = unique([a.run.spec.prompt, b.run.spec.prompt]);
  return listed(
    [
      decompilers.length > 1 && `decompiler (${decompilers.join(" and ")})`,
      decompilers.length === 1 && (build !== otherBuild || a.tier.name !== b.tier.name) && "compiler or build",
      Boolean(optimisation && otherOptimisation) && optimisation !== otherOptimisation && "optimisation level",
      ...refinerDifferences(a, b),
      prompts.length > 1 && `prompt (${prompts.join(" and ")})`,
    ],
    "view",
  );
}
