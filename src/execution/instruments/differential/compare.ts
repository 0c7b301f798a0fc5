import { match } from "ts-pattern";
import { present, range } from "../../../base/collections.js";
import { type CallArgument, type CallInput, isRows } from "./inputs.js";
import { type CallObservation, layOut, type MemoryBlock, type ObservedPointer, type PointerList } from "./protocol.js";
import type { CallSignature, ScalarType } from "./signature.js";

type NumericValue = number | bigint;

/** One thing that a call did. `elements` are compared as numbers, and everything else by `says`. */
interface Effect {
  says: string;
  type?: ScalarType;
  elements?: NumericValue[];
}

/** Relative. Room for a few roundings, since a right function may add in another order or at another width. */
const TOLERANCE: Record<number, number> = { 4: 1e-5, 8: 1e-9 };
const SHOWN = 48;

function decode(hex: string, { kind, size }: ScalarType): NumericValue[] {
  const bytes = Buffer.from(hex, "hex");
  return range(Math.floor(bytes.length / size)).map((index) => {
    const at = index * size;
    if (kind === "floating") return size === 4 ? bytes.readFloatLE(at) : bytes.readDoubleLE(at);
    const unsigned = kind === "unsigned" || kind === "boolean";
    if (size === 8) return unsigned ? bytes.readBigUInt64LE(at) : bytes.readBigInt64LE(at);
    return unsigned ? bytes.readUIntLE(at, size) : bytes.readIntLE(at, size);
  });
}

function showNumber(value: NumericValue, { kind, size }: ScalarType): string {
  return String(kind === "floating" && size === 4 ? Number(Number(value).toPrecision(8)) : value);
}

function showElements(elements: readonly NumericValue[], type: ScalarType): string {
  if (type.kind === "character") {
    const text = Buffer.from(elements.map(Number)).toString("latin1");
    // Leave out the terminator, and the filler that follows it in a writable string.
    return JSON.stringify(text.replace(/\0~*$/, ""));
  }
  const shown = elements.slice(0, SHOWN).map((element) => showNumber(element, type));
  return `{${[...shown, ...(elements.length > SHOWN ? ["..."] : [])].join(", ")}}`;
}

function pointerEffect(
  verb: string,
  pointer: ObservedPointer,
  type: ScalarType,
  blocks: readonly MemoryBlock[],
): Effect {
  if (pointer === null) return { says: `${verb} NULL` };
  if (Array.isArray(pointer)) return { says: `${verb} ${blocks[pointer[0]]?.name} + ${pointer[1] / type.size}` };
  const elements = decode(pointer, type);
  return { says: `${verb} ${showElements(elements, type)}`, type, elements };
}

const isRowList = (value: ObservedPointer | PointerList): value is PointerList => Object.hasOwn(Object(value), "rows");

function resultEffects(
  { result }: CallSignature,
  value: ObservedPointer | PointerList,
  blocks: readonly MemoryBlock[],
): Effect[] {
  if (!result) return [{ says: "returns" }];
  if (isRowList(value)) {
    const rows = value.rows.map((row, at) => pointerEffect(`returns, at [${at}],`, row, result, blocks));
    return [{ says: `returns ${rows.length} pointers` }, ...rows];
  }
  if (result.depth > 0 || typeof value !== "string") return [pointerEffect("returns", value, result, blocks)];
  const elements = decode(value, result);
  return [{ says: `returns ${elements.map((element) => showNumber(element, result))}`, type: result, elements }];
}

function blockEffects(
  block: MemoryBlock,
  after: PointerList | string | null,
  blocks: readonly MemoryBlock[],
): Effect[] {
  const { name, type, rows } = block;
  if (rows) {
    const pointers = isRowList(after) ? after.rows : block.elements.map((row): ObservedPointer => [row, 0]);
    return pointers.map((pointer, index) => pointerEffect(`leaves ${name}[${index}] =`, pointer, type, blocks));
  }
  const given = type.size === 8 && type.kind !== "floating" ? block.elements.map(BigInt) : block.elements;
  const elements = typeof after === "string" ? decode(after, type) : given;
  return [{ says: `leaves ${name} = ${showElements(elements, type)}`, type, elements }];
}

function effectsOf(signature: CallSignature, blocks: readonly MemoryBlock[], observation: CallObservation): Effect[] {
  const prints = ({ output, outputHash }: { output: string; outputHash: string }): Effect[] => [
    { says: `prints ${JSON.stringify(Buffer.from(output, "hex").toString("latin1"))}` },
    { says: `prints text with the hash ${outputHash}` },
  ];
  return match(observation)
    .with({ status: "crashed" }, () => [{ says: "crashes" }])
    .with({ status: "hung" }, () => [{ says: "does not end" }])
    .with({ status: "unlinked" }, () => [{ says: "does not link" }])
    .with({ status: "exited" }, (exit) => [{ says: `exits with status ${exit.code}` }, ...prints(exit)])
    .with({ status: "returned" }, (call) => [
      ...resultEffects(signature, call.value, blocks),
      ...blocks.flatMap((block, at) => blockEffects(block, call.blocks[at] ?? null, blocks)),
      ...prints(call),
    ])
    .exhaustive();
}

function sameElement(a: NumericValue, b: NumericValue | undefined, { kind, size }: ScalarType): boolean {
  if (a === b || Object.is(a, b)) return true;
  const [x, y] = [Number(a), Number(b)];
  return kind === "floating" && Math.abs(x - y) <= present(TOLERANCE[size]) * Math.min(Math.abs(x), Math.abs(y));
}

function sameEffect({ says, type, elements }: Effect, other: Effect | undefined): boolean {
  if (!type || !elements || !other?.elements) return says === other?.says;
  const others = other.elements;
  return elements.length === others.length && elements.every((element, at) => sameElement(element, others[at], type));
}

/** The first way in which a call differs from the original's, in words. Undefined if there is none. */
export function difference(
  signature: CallSignature,
  input: CallInput,
  original: CallObservation,
  candidate: CallObservation,
  called = "candidate",
): string | undefined {
  if (JSON.stringify(original) === JSON.stringify(candidate)) return undefined;
  const { blocks } = layOut(signature, input);
  const [expected, actual] = [effectsOf(signature, blocks, original), effectsOf(signature, blocks, candidate)];
  const at = expected.findIndex((effect, index) => !sameEffect(effect, actual[index]));
  return at < 0 ? undefined : `the original ${expected[at]?.says}, the ${called} ${actual[at]?.says}`;
}

function showArgument(argument: CallArgument, type: ScalarType): string {
  if (typeof argument === "number") return showNumber(argument, type);
  if (!isRows(argument)) return showElements(argument, type);
  return `{${argument.map((row) => showElements(row, type)).join(", ")}}`;
}

/** Such as `find_max({3, -1}, 2)`. */
export function showCall(target: string, { parameters }: CallSignature, input: CallInput): string {
  return `${target}(${parameters.map((type, at) => showArgument(present(input[at]), type)).join(", ")})`;
}
