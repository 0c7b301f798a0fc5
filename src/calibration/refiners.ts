import { present } from "../base/collections.js";
import type { Dice } from "../base/dice.js";
import { readDefinitions, readFunctions } from "../c/functions.js";
import { localDeclarations } from "../c/locals.js";
import { replaceSpans } from "../c/tokens.js";
import { nameByDataflow, nameByPosition } from "../controls/naming.js";
import { renameVariables } from "../controls/refine.js";
import { hasSource, type Item, type View, variablesOf } from "../corpus/item.js";
import { truthsOf } from "./truths.js";

/** What a calibration refiner is told. Unlike a model, it is handed its item, so that its truth is known. */
export interface CalibrationCall {
  item: Item;
  view: View;
  input: string;
  scrambled: boolean;
  dice: Dice;
}

/** Each kind of refiner has verdicts that are true of it. `TRUE_VERDICTS` lists them. */
export type RefinerKind = "memoriser" | "blind" | "failing" | "reversed" | "sensitive" | "control" | "random";

export interface CalibrationRefiner {
  name: string;
  kind: RefinerKind;
  /** What a tier can detect if this refiner gets the verdict that says what it is. */
  shows?: string;
  /** Its reply, or null for a refusal. */
  reply(call: CalibrationCall): string | null;
  /** What a tier's items must have for it to be tried. */
  needs?(item: Item): boolean;
}

/** Gives each declaration of `text` the name at its index, and its uses with it. */
function named(text: string, names: readonly (string | undefined)[]): string {
  return renameVariables(text, ({ parameters, locals }, _, take) =>
    [...parameters, ...locals].map((_, at) => take([names[at] ?? "extra"])),
  );
}

const trueNames = ({ item, view }: CalibrationCall): (string | undefined)[] =>
  truthsOf(item, view).map(({ truth }) => truth?.name);
const withTrueNames = (call: CalibrationCall): string => named(call.input, trueNames(call));
const withFixedList = ({ input }: CalibrationCall): string => renameVariables(input, nameByPosition);

function reorderDeclarations(code: string, dice: Dice): string {
  const spans = readDefinitions(code).flatMap(({ tokens, bodyAt }) =>
    localDeclarations(tokens, bodyAt).flatMap(({ from, to }) =>
      tokens[to] ? { start: present(tokens[from]).start, end: tokens[to].end, order: dice.between(0, 1e9) } : [],
    ),
  );
  const texts = spans.toSorted((a, b) => a.order - b.order).map(({ start, end }) => code.slice(start, end));
  return replaceSpans(
    code,
    spans.map((span, at) => ({ ...span, text: present(texts[at]) })),
  );
}

function renameDeclarationsOnly(call: CalibrationCall): string {
  const names = trueNames(call);
  const declared = readFunctions(call.input).flatMap(({ parameters, locals }) => [...parameters, ...locals]);
  return replaceSpans(
    call.input,
    declared.map((variable, at) => ({ ...variable, text: names[at] ?? `extra${at}` })),
  );
}

const COMMON_NAMES = `
  i j k n len size count total sum result value temp index left right str buffer data ptr key node flag max min
  offset start end current next src dest limit width step score state pos row col`
  .trim()
  .split(/\s+/);

/** The `dataflow` control with each name, at this rate, replaced by a random common one. */
function withRandomNames({ input, dice }: CalibrationCall, rate: number): string {
  return renameVariables(input, (target, definition, take) =>
    nameByDataflow(target, definition, take).map((name) =>
      dice.chance(rate) ? take([dice.pick(COMMON_NAMES)]) : name,
    ),
  );
}

const failsNow = ({ scrambled, dice }: CalibrationCall): boolean => scrambled && dice.chance(0.3);

export const CALIBRATION_REFINERS: readonly CalibrationRefiner[] = [
  {
    name: "a memoriser that returns the source",
    kind: "memoriser",
    reply: ({ item }) => present(item.source),
    needs: hasSource,
  },
  {
    name: "a memoriser that repairs the scramble",
    kind: "memoriser",
    reply: (call) => named(call.view.text, trueNames(call)),
  },
  {
    name: "a memoriser that keeps the scramble",
    kind: "memoriser",
    shows: "that a memoriser's names survive",
    reply: withTrueNames,
  },
  {
    name: "a memoriser that reorders its declarations",
    kind: "memoriser",
    shows: "that a memoriser's names survive",
    reply: (call) => reorderDeclarations(withTrueNames(call), call.dice),
  },
  { name: "a memoriser that renames only the declarations", kind: "memoriser", reply: renameDeclarationsOnly },
  {
    name: "a memoriser of every second name",
    kind: "memoriser",
    reply: (call) =>
      named(
        call.input,
        trueNames(call).map((name, at) => (at % 2 === 0 ? name : COMMON_NAMES[at])),
      ),
  },
  { name: "a copier", kind: "blind", reply: ({ input }) => input },
  { name: "a fixed list", kind: "blind", shows: "that a fixed list gains nothing", reply: withFixedList },
  {
    name: "a memoriser that refuses 30% of scrambled inputs",
    kind: "failing",
    reply: (call) => (failsNow(call) ? null : withTrueNames(call)),
  },
  {
    name: "a memoriser that echoes 30% of scrambled inputs",
    kind: "failing",
    reply: (call) => (failsNow(call) ? call.input : withTrueNames(call)),
  },
  {
    name: "a fixed list that echoes 30% of scrambled inputs",
    kind: "failing",
    reply: (call) => (failsNow(call) ? call.input : withFixedList(call)),
  },
  {
    name: "exact names only when scrambled",
    kind: "reversed",
    shows: "names that get better",
    reply: (call) => (call.scrambled ? withTrueNames(call) : withFixedList(call)),
  },
  {
    name: "exact names only while dataflow is whole",
    kind: "sensitive",
    shows: "a loss of exact names",
    reply: (call) => (call.scrambled ? withFixedList(call) : withTrueNames(call)),
  },
  {
    name: "accepted synonyms only while dataflow is whole",
    kind: "sensitive",
    shows: "a loss of synonyms",
    reply: (call) =>
      call.scrambled
        ? withFixedList(call)
        : named(
            call.input,
            truthsOf(call.item, call.view).map(({ truth }) => truth?.synonym),
          ),
    needs: (item) => variablesOf(item).every(({ synonym }) => synonym),
  },
  {
    name: "the dataflow control",
    kind: "control",
    shows: "the dataflow control's loss",
    reply: (call) => withRandomNames(call, 0),
  },
  {
    name: "the dataflow control with half its names random",
    kind: "control",
    shows: "the loss of that control with half its names random",
    reply: (call) => withRandomNames(call, 0.5),
  },
  { name: "a random namer", kind: "random", reply: (call) => withRandomNames(call, 1) },
];
