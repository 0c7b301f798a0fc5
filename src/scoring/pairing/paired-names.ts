import { present } from "../../base/collections.js";
import { type Level, type Pairing, RAW_ARM } from "../../base/vocabulary.js";
import { type ReplyCode, readReply } from "../../c/reply/reply.js";
import type { Item } from "../../corpus/item.js";
import { ghidraNameKind } from "../../decompilers/ghidra/names.js";
import type { Plan } from "../../plan/schema.js";
import type { Call, Cell } from "../../run/evidence/evidence.js";
import { pairNames, type Refinement } from "./pair.js";
import { inSlots, type Named, truthOf } from "./positions.js";

export const CALL_OUTCOMES = ["scored", "refused", "truncated", "no-function"] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];

export interface Pair extends Named {
  /** The source variable's index in `Item.variables`, and its name. */
  variable: number;
  truth: string;
  /** False where the arm gave no name and Ghidra's stands in, for a gain of zero. */
  own: boolean;
}

/** One call's names under one pairing. */
export interface Paired {
  /** Empty just where Ghidra's text has no pair either, so that no reply can change a denominator. */
  pairs: Pair[];
  /** The names that meet other items' truth: the paired ones, and any that this item's source has no place for. */
  names: Named[];
  /** Whether the reply has a name to pair, be it only one that it copied. */
  answered: boolean;
  /** Whether most of the scored names are copies of the made-up names in the input. */
  copying: boolean;
}

export interface Answer extends Cell {
  outcome: CallOutcome;
  pairings: Record<Pairing, Paired>;
}

const UNPAIRED: Paired = { pairs: [], names: [], answered: false, copying: false };

function readCall({ reply, input }: Call): ReplyCode | Exclude<CallOutcome, "scored"> {
  if (reply.stop !== "end") return reply.stop === "refusal" ? "refused" : "truncated";
  const reading = readReply(reply.text, { input });
  if (reading.kind === "function") return reading;
  return reading.kind === "cut-off" ? "truncated" : "no-function";
}

/** A name that Ghidra or the condition `opaque` made up, and that the reply took over from its input. */
function isCopy(name: string, input: string): boolean {
  return (ghidraNameKind(name) !== undefined || /^(__|v\d+$)/.test(name)) && input.includes(name);
}

/** What a refiner's reply is read against: Ghidra's own result, with none of its names marked as the arm's. */
interface Baseline {
  paired: Paired;
  unnamed: Plan["analysis"]["unnamed"];
}

/**
 * Under `zero-gain`, a variable that the reply drops or leaves under a copied name keeps Ghidra's intact one. As
 * written, a copy of an ablated input would score below the intact text, and a reply with no locals above it.
 */
function pair(pairing: Pairing, refinement: Refinement, truth: Named[], against?: Baseline): Paired {
  const baseline = against?.paired;
  if (baseline?.pairs.length === 0) return baseline;
  const zeroGain = against?.unnamed === "zero-gain";
  const copied = (name: string): boolean => against !== undefined && isCopy(name, refinement.input);
  const isOwn = (name: string | null): name is string => Boolean(name) && !(zeroGain && copied(name ?? ""));
  const slots = pairNames(pairing, refinement) ?? [];
  const given = slots.flatMap(({ variable, name }): Pair[] => {
    if (!isOwn(name)) return baseline?.pairs.filter((raw) => raw.variable === variable) ?? [];
    const source = present(truth[variable], "a source variable");
    return [{ slot: source.slot, name, variable, truth: source.name, own: true }];
  });
  const own = given.filter((it) => it.own);
  if (own.length === 0) return { ...(baseline ?? UNPAIRED), answered: slots.some(({ name }) => name) };
  const dropped = zeroGain ? baseline?.pairs.filter((raw) => !given.some(({ slot }) => slot === raw.slot)) : [];
  const pairs = [...given, ...(dropped ?? [])];
  const { parameters, locals } = refinement.reply.target;
  const declared = pairing === "declaration" ? inSlots(parameters, locals) : [];
  const surplus = declared.filter(({ slot, name }) => isOwn(name) && !pairs.some((it) => it.slot === slot));
  const copying = own.filter(({ name }) => copied(name)).length > own.length / 2;
  return { pairs, names: [...pairs, ...surplus], answered: true, copying };
}

function disowned({ pairs, names }: Paired): Paired {
  return { ...UNPAIRED, pairs: pairs.map((raw) => ({ ...raw, own: false })), names };
}

function byPairing(pairings: readonly Pairing[], paired: (pairing: Pairing) => Paired): Record<Pairing, Paired> {
  const under = (pairing: Pairing): Paired => (pairings.includes(pairing) ? paired(pairing) : UNPAIRED);
  return { declaration: under("declaration"), site: under("site") };
}

/** The raw arm's answers on a tier, then one answer for each call. `onCall` is told of each call that has been read. */
export function readAnswers(
  { name: tier, items, levels }: { name: string; items: readonly Item[]; levels: readonly Level[] },
  calls: readonly Call[],
  { pairings, unnamed }: Plan["analysis"],
  onCall: () => void,
): Answer[] {
  const answers: Answer[] = [];
  const baselines = new Map<string, { item: Item; truth: Named[]; baseline: Answer["pairings"] }>();
  for (const item of items) {
    const truth = truthOf(item);
    for (const level of levels) {
      const { text: input, name } = present(item.levels[level], `a decompilation of ${item.id} at ${level}`);
      const reply = readReply(input, { input, name });
      const raw = byPairing(pairings, (pairing) =>
        reply.kind === "function" ? pair(pairing, { item, level, condition: "intact", input, reply }, truth) : UNPAIRED,
      );
      const cell = { arm: RAW_ARM, tier, item: item.id, level, condition: "intact", draw: 0, repeat: 0 } as const;
      answers.push({ ...cell, outcome: reply.kind === "function" ? "scored" : "no-function", pairings: raw });
      const baseline = byPairing(pairings, (pairing) => disowned(raw[pairing]));
      baselines.set(`${level} ${item.id}`, { item, truth, baseline });
    }
  }
  for (const call of calls) {
    const { arm, level, condition, draw, repeat, input } = call;
    const { item, truth, baseline } = present(baselines.get(`${level} ${call.item}`), `the item ${call.item}`);
    const reply = readCall(call);
    const failed = typeof reply === "string";
    const paired = failed
      ? baseline
      : byPairing(pairings, (pairing) =>
          pair(pairing, { item, level, condition, input, reply }, truth, { paired: baseline[pairing], unnamed }),
        );
    const outcome = failed ? reply : "scored";
    answers.push({ arm, tier, item: item.id, level, condition, draw, repeat, outcome, pairings: paired });
    onCall();
  }
  return answers;
}
