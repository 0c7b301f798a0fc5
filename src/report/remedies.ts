import { type Lookup, listOf, type NumberRow, textOf } from "./values/lookup.js";

/** Why a table or a figure is left out, and the command that would supply its numbers. */
export interface Remedy {
  reason: string;
  command: string;
}

/** Says what a study needs before it has the numbers for some table or figure. */
export type Need = (numbers: Lookup) => Remedy;

const ofKind =
  (kind: string) =>
  (run: NumberRow<"run">): boolean =>
    textOf(run.kind) === kind;

function needRun(what: string, fits: (run: NumberRow<"run">) => boolean): Need {
  return (numbers) => {
    const pending = numbers.rows("run").find((run) => fits(run) && textOf(run.status) === "pending")?.at.run;
    if (pending)
      return { reason: `Needs ${what}, and ${pending} has not finished.`, command: `memfloor run ${pending}` };
    return {
      reason: `Needs ${what}. Add one to registration/plan.yaml.`,
      command: `memfloor amend --reason "Add ${what}" && memfloor run`,
    };
  };
}

const judge = needRun("a judge run", ofKind("judge"));

export const NEEDS = {
  corpus: () => ({ reason: "Needs a sealed tier whose items have source.", command: "memfloor corpus seal" }),
  refine: needRun("a refine run", ofKind("refine")),
  ablation: needRun(
    "a refine run with an ablated condition",
    (run) => ofKind("refine")(run) && listOf(run.conditions).filter((name) => name !== "twin").length > 1,
  ),
  twins: needRun(
    "a refine run with the condition twin",
    (run) => ofKind("refine")(run) && listOf(run.conditions).includes("twin"),
  ),
  tiers: needRun("a refine run on two tiers that share a level", (run) => listOf(run.tiers).length > 1),
  things: needRun("a refiner that names functions, structs or fields", ofKind("refine")),
  judge,
  execute: needRun("an execute run", ofKind("execute")),
  instrument: needRun("an execute run with a graded instrument", (run) => listOf(run.instruments).length > 0),
  hypothesis: () => ({
    reason: "Needs a hypothesis. Add one to registration/plan.yaml.",
    command: 'memfloor amend --reason "Add a hypothesis"',
  }),
  ratings: (numbers) => {
    if (numbers.rows("judging").length === 0) {
      const { reason, command } = judge(numbers);
      return { reason: `${reason} A person then rates a blind sheet of its functions.`, command };
    }
    return {
      reason: "Needs a person's ratings. Export a blind sheet, have it filled in, then run memfloor ratings import.",
      command: "memfloor ratings export sheet.csv",
    };
  },
} satisfies Record<string, Need>;

/** For the values that the paper plots but does not print. Only running its design gives them. */
export const NOT_PRINTED: Remedy = {
  reason: "The paper's text does not give these values.",
  command: "memfloor init <dir> --template paper",
};
