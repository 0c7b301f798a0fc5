import { present } from "../../../base/collections.js";
import { seededRandom } from "../../../base/random.js";
import { COMPILE_FLAGS } from "../../../binary/gcc.js";
import { readFunctions } from "../../../c/functions.js";
import { readLiterals } from "../../../c/literals.js";
import type { TestedItem } from "../../../corpus/item.js";
import { difference } from "./compare.js";
import { type CallInput, drawInputs } from "./inputs.js";
import { COUNT_STEPS, type Observer } from "./observer.js";
import { type CallObservation, encodeInput } from "./protocol.js";
import { type CallSignature, readSignature } from "./signature.js";

/** An input on which the source is defined and ends, with what the source does on it. */
export interface CheckedInput {
  input: CallInput;
  encoded: string;
  expected: CallObservation;
}

export type CheckedInputs = { signature: CallSignature; cases: CheckedInput[] } | { unscorable: string };

export const SOURCE_STEPS = 100_000;
/** Draws for each input that is wanted. */
const ATTEMPTS = 8;

/** Undefined behaviour traps. At -O1 the compiler knows the sizes of objects, and so can check accesses to them. */
const CHECKS = [
  ...["-O1", "-D_FORTIFY_SOURCE=2", "-fstack-protector-all", COUNT_STEPS],
  ...["-fsanitize=undefined,bounds-strict,float-cast-overflow", "-fsanitize-undefined-trap-on-error"],
];

const endsWell = ({ status }: CallObservation): boolean => status === "returned" || status === "exited";

/**
 * Up to `count` inputs for an item, which depend on the seed and the item alone. Each runs twice under the checks, with
 * the guard pages on either side and other bytes in unwritten memory, and is kept if both runs end well and agree.
 */
export async function checkedInputsOf(
  observer: Observer,
  item: TestedItem,
  unit: string,
  count: number,
  seed: number,
): Promise<CheckedInputs> {
  const signature = readSignature(item.source, item.target);
  if ("unsupported" in signature) return { unscorable: `unsupported signature: ${signature.unsupported}` };
  const checked = await observer.build(unit, item.target, [...COMPILE_FLAGS, ...CHECKS]);
  if (checked.error !== undefined) return { unscorable: `the source does not build: ${checked.error}` };

  const main = present(readFunctions(item.source).find(({ name }) => name === "main"));
  const literals = readLiterals(item.source, item.target, main.start);
  const draws = drawInputs(signature, literals, ATTEMPTS * count, seededRandom("inputs", seed, item.id));
  const cases: CheckedInput[] = [];
  while (cases.length < count) {
    const inputs = take(draws, count - cases.length);
    if (inputs.length === 0) break;
    const encoded = inputs.map((input) => encodeInput(signature, input));
    const first = await observer.observe(checked.bytes, encoded, { steps: SOURCE_STEPS, guard: "after" });
    const ended = first
      .map((expected, at) => ({ input: present(inputs[at]), encoded: present(encoded[at]), expected }))
      .filter(({ expected }) => endsWell(expected));
    const again = ended.map((each) => each.encoded);
    const second = await observer.observe(checked.bytes, again, { steps: SOURCE_STEPS, guard: "before" });
    cases.push(
      ...ended.filter(({ input, expected }, at) => !difference(signature, input, expected, present(second[at]))),
    );
  }
  return { signature, cases };
}

function take<T>(values: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  for (let next = values.next(); !next.done; next = values.next()) if (taken.push(next.value) === count) break;
  return taken;
}
