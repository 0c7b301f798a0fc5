/** Decides by running it whether a reply to a twin does what the twin does, or what the original does. */
import { present } from "../../../base/collections.js";
import { memoized } from "../../../base/memoized.js";
import type { TwinOutcome } from "../../../base/vocabulary.js";
import type { TestedItem } from "../../../corpus/item.js";
import { type CheckedInput, checkedInputsOf } from "./cases.js";
import { difference, showCall } from "./compare.js";
import { behaviourOn, type CandidateUnit } from "./differential.js";
import { sizeOf } from "./inputs.js";
import type { Observer } from "./observer.js";
import type { CallObservation } from "./protocol.js";

export interface TwinBehaviour {
  /** Null if no input was found that tells the twin from the original. That never depends on the reply. */
  outcome: TwinOutcome | null;
  /** The smallest input that tells them apart, with what each does on it. Or why there is none. */
  detail: string;
}

/** Each is ready to compile, or is the reason why it cannot run. */
export type TwinUnits = Record<"intact" | "twin" | "reply", CandidateUnit | string>;

const INPUTS = 200;

/** Makes the function that decides an item's replies. `unit` is the item's target unit. */
export async function twinRunner(
  observer: Observer,
  item: TestedItem,
  unit: string,
  seed: number,
): Promise<(units: TwinUnits) => Promise<TwinBehaviour>> {
  const found = await checkedInputsOf(observer, item, unit, INPUTS, seed);
  if ("unscorable" in found) return async () => ({ outcome: null, detail: found.unscorable });
  const { signature } = found;
  const cases = found.cases.toSorted((a, b) => sizeOf(a.input) - sizeOf(b.input));
  const run = memoized(
    (candidate) => JSON.stringify(candidate),
    (candidate: CandidateUnit | string) => behaviourOn(observer, candidate, cases),
  );
  const agree = ({ input }: CheckedInput, a: CallObservation, b?: CallObservation): boolean =>
    !difference(signature, input, a, present(b));

  return async (units) => {
    const [intact, twin] = await Promise.all([run(units.intact), run(units.twin)]);
    if (typeof twin === "string") return { outcome: null, detail: `the twin cannot run (${twin})` };
    if (typeof intact === "string") return { outcome: null, detail: `the intact text cannot run (${intact})` };
    // Where the intact text differs from the source too, the difference is the decompiler's and not the edit's.
    const differing = cases
      .map((each, at) => ({ ...each, at, ofTwin: present(twin[at]) }))
      .filter((each) => agree(each, each.expected, intact[each.at]) && !agree(each, each.expected, each.ofTwin));
    // Many wrong replies crash or hang, so an input on which the twin does is used only if there is no other.
    const ending = differing.filter(({ ofTwin }) => ofTwin.status === "returned" || ofTwin.status === "exited");
    const telling = ending.length > 0 ? ending : differing;
    const [smallest] = telling;
    if (!smallest) return { outcome: null, detail: `none of ${cases.length} inputs tells the twin from the original` };

    const how = difference(signature, smallest.input, smallest.expected, smallest.ofTwin, "twin");
    const detail = `${showCall(item.target, signature, smallest.input)}: ${how}`;
    const reply = await behaviourOn(observer, units.reply, telling);
    const behavesAs = (side: "expected" | "ofTwin"): boolean =>
      typeof reply !== "string" && telling.every((each, at) => agree(each, each[side], reply[at]));
    return { outcome: behavesAs("ofTwin") ? "followed" : behavesAs("expected") ? "reverted" : "neither", detail };
  };
}
